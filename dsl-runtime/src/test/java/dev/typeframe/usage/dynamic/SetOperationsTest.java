package dev.typeframe.usage.dynamic;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.lit;
import static dev.typeframe.usage.dynamic.Frames.assertRefused;
import static dev.typeframe.usage.dynamic.Frames.column;
import static dev.typeframe.usage.dynamic.Frames.firsts;
import static dev.typeframe.usage.dynamic.Frames.frame;
import static dev.typeframe.usage.dynamic.Frames.orders;
import static dev.typeframe.usage.dynamic.Frames.row;
import static dev.typeframe.usage.dynamic.Frames.rows;
import static dev.typeframe.usage.dynamic.Frames.schema;

import dev.typeframe.DataFrame;
import dev.typeframe.types.DataType;
import dev.typeframe.usage.Sessions;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

final class SetOperationsTest {
  private final DataFrame left = column("a", DataType.INT.orNull(), 1, 1, 1, 2, 2, null, null);
  private final DataFrame right = column("b", DataType.INT.orNull(), 1, 1, 3, null);

  @Test
  void eachOperationGivesItsNumberOfCopies() {
    assertThat(rows(left.unionAll(right), "a INT?")).hasSize(11);
    assertThat(firsts(left.union(right))).containsExactly(1, 2, 3, null);
    assertThat(firsts(left.intersect(right))).containsExactly(1, null);
    assertThat(firsts(left.intersectAll(right))).containsExactly(1, 1, null);
    assertThat(firsts(left.minus(right))).containsExactly(2);
    assertThat(firsts(left.minusAll(right))).containsExactly(1, 2, 2, null);
  }

  @Test
  void namesComeFromTheLeftAndColumnsAllowNullIfEitherSideDoes() {
    DataFrame ones = column("c", DataType.INT, 1, 1);

    assertThat(rows(ones.intersectAll(ones), "c INT")).hasSize(2);
    assertThat(rows(ones.minusAll(right), "c INT?")).isEmpty();
  }

  @Test
  void aSharedNameMayMoveAsLongAsNoneAreSwapped() {
    DataFrame edges = frame(schema("from", DataType.INT).with("to", DataType.INT), row(1, 2));

    assertThat(rows(edges.unionAll(edges.select(col("to"), lit(3))), "from INT, to INT"))
        .containsExactly(row(1, 2), row(2, 3));
  }

  @Test
  void onlyUnionsWidenTypes() {
    DataFrame ints = column("n", DataType.INT, 1);
    DataFrame decimals = column("n", DataType.decimal(3, 2), 1, 2.5);

    assertThat(rows(ints.union(decimals), "n DECIMAL(12, 2)"))
        .containsExactly(row(new BigDecimal("1.00")), row(new BigDecimal("2.50")));
    assertRefused("intersect cannot pair 'n', which is INT", () -> ints.intersect(decimals));
    assertRefused("minusAll cannot pair", () -> ints.minusAll(decimals));
    assertRefused("cannot pair", () -> ints.unionAll(column("n", DataType.STRING, "1")));
  }

  @Test
  void mistakesAreRefused() {
    DataFrame orders = orders();

    assertRefused("the left has 3 and the right 1", () -> orders.union(left));
    assertRefused(
        "the right 'amount', 'city', 'id'; select them in one order",
        () -> orders.unionAll(orders.select("amount", "city", "id")));
    assertRefused("two sessions", () -> left.union(Sessions.table().range(1)));
  }
}
