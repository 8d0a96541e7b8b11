package dev.typeframe.usage.dynamic;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.usage.dynamic.Frames.assertRefused;
import static dev.typeframe.usage.dynamic.Frames.firsts;
import static dev.typeframe.usage.dynamic.Frames.frame;
import static dev.typeframe.usage.dynamic.Frames.row;
import static dev.typeframe.usage.dynamic.Frames.rows;
import static dev.typeframe.usage.dynamic.Frames.schema;

import dev.typeframe.DataFrame;
import dev.typeframe.JoinType;
import dev.typeframe.types.DataType;
import dev.typeframe.usage.Sessions;
import java.util.List;
import org.junit.jupiter.api.Test;

final class JoinsTest {
  private final DataFrame left =
      frame(
          schema("l", DataType.STRING).with("k", DataType.INT.orNull()),
          row("a", 1),
          row("b", 2),
          row("c", null));
  private final DataFrame right =
      frame(
          schema("k", DataType.LONG.orNull()).with("r", DataType.STRING),
          row(1L, "x"),
          row(1L, "y"),
          row(3L, "z"),
          row(null, "n"));
  private final DataFrame renamed = right.rename("k", "j");

  @Test
  void aSharedKeyAppearsOnceWithTheValueOfTheSideThatIsKept() {
    assertThat(rows(left.join(right, "k"), "l STRING, k INT?, r STRING"))
        .containsExactly(row("a", 1, "x"), row("a", 1, "y"));
    assertThat(rows(left.join(right, JoinType.LEFT, "k"), "l STRING, k INT?, r STRING?"))
        .containsExactly(
            row("a", 1, "x"), row("a", 1, "y"), row("b", 2, null), row("c", null, null));
    assertThat(rows(left.join(right, JoinType.RIGHT, "k"), "l STRING?, k LONG?, r STRING"))
        .containsExactly(
            row("a", 1L, "x"), row("a", 1L, "y"), row(null, 3L, "z"), row(null, null, "n"));
    assertThat(rows(left.join(right, JoinType.OUTER, "k"), "l STRING?, k LONG?, r STRING?"))
        .containsExactly(
            row("a", 1L, "x"),
            row("a", 1L, "y"),
            row("b", 2L, null),
            row("c", null, null),
            row(null, 3L, "z"),
            row(null, null, "n"));
  }

  @Test
  void aKeyThatCanFailWaitsForTheConditionThatGuardsIt() {
    DataFrame joined =
        left.join(
            renamed,
            JoinType.LEFT,
            col("k").ne(2).and(col("k").quotient(col("k").minus(2)).plus(4).eq(col("j"))));

    assertThat(rows(joined.select("l", "r"), "l STRING, r STRING?"))
        .containsExactly(row("a", "z"), row("b", null), row("c", null));
  }

  @Test
  void semiAndAntiJoinsOnlyFilterAndTolerateSharedNames() {
    DataFrame clashing = right.rename("r", "l");

    assertThat(rows(left.unionAll(left).join(clashing, JoinType.SEMI, "k"), "l STRING, k INT?"))
        .containsExactly(row("a", 1), row("a", 1));
    assertThat(rows(left.join(clashing, JoinType.ANTI, "k"), "l STRING, k INT?"))
        .containsExactly(row("b", 2), row("c", null));
    assertThat(firsts(left.join(clashing.rename("k", "j"), JoinType.SEMI, col("k").gt(col("j")))))
        .containsExactly("b");
    assertRefused(
        "reads 'k', which both sides have", () -> left.join(right, JoinType.SEMI, col("k").gt(1)));
  }

  @Test
  void differentlyNamedKeysBothStayAndComputedKeysAddNothing() {
    DataFrame joined = left.join(renamed, JoinType.INNER, List.of(col("k").plus(1)), List.of("j"));

    assertThat(rows(joined, "l STRING, k INT?, j LONG?, r STRING"))
        .containsExactly(row("b", 2, 3L, "z"));
  }

  @Test
  void aConditionNeedsNoEquality() {
    DataFrame joined = left.join(renamed, JoinType.LEFT, col("k").gt(col("j"))).select("l", "r");

    assertThat(rows(joined, "l STRING, r STRING?"))
        .containsExactly(row("a", null), row("b", "x"), row("b", "y"), row("c", null));
  }

  @Test
  void aCrossJoinPairsAllRows() {
    assertThat(rows(left.join(renamed, JoinType.CROSS), "l STRING, k INT?, j LONG?, r STRING"))
        .hasSize(12);
  }

  @Test
  void mistakesAreRefused() {
    assertRefused("Both sides of the join have 'k'", () -> left.crossJoin(right));
    assertRefused("Both sides of the join have 'l'", () -> left.join(left, "k"));
    assertRefused("Both sides of the join have 'k'", () -> left.join(right, col("l").eq(col("r"))));
    assertRefused("takes no keys", () -> left.join(right, JoinType.CROSS, "k"));
    assertRefused("needs keys or a condition", () -> left.join(renamed));
    assertRefused(
        "as many left keys",
        () -> left.join(renamed, JoinType.INNER, List.of("k", "l"), List.of("j")));
    assertRefused("listed twice", () -> left.join(right, "k", "k"));
    assertRefused("In the right frame of the join: No column 'k'", () -> left.join(renamed, "k"));
    assertRefused(
        "no common type", () -> left.join(renamed, JoinType.INNER, List.of("l"), List.of("j")));
    assertRefused("must be BOOLEAN", () -> left.join(renamed, col("k")));
    assertRefused("two sessions", () -> left.crossJoin(Sessions.table().range(1)));
  }
}
