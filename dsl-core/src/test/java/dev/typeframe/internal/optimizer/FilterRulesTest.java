package dev.typeframe.internal.optimizer;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.internal.optimizer.Fixtures.and;
import static dev.typeframe.internal.optimizer.Fixtures.apply;
import static dev.typeframe.internal.optimizer.Fixtures.applyEverywhere;
import static dev.typeframe.internal.optimizer.Fixtures.asText;
import static dev.typeframe.internal.optimizer.Fixtures.coalesce;
import static dev.typeframe.internal.optimizer.Fixtures.count;
import static dev.typeframe.internal.optimizer.Fixtures.eq;
import static dev.typeframe.internal.optimizer.Fixtures.find;
import static dev.typeframe.internal.optimizer.Fixtures.group;
import static dev.typeframe.internal.optimizer.Fixtures.gt;
import static dev.typeframe.internal.optimizer.Fixtures.inner;
import static dev.typeframe.internal.optimizer.Fixtures.isNull;
import static dev.typeframe.internal.optimizer.Fixtures.optimize;
import static dev.typeframe.internal.optimizer.Fixtures.or;
import static dev.typeframe.internal.optimizer.Fixtures.over;
import static dev.typeframe.internal.optimizer.Fixtures.plus;
import static dev.typeframe.internal.optimizer.Fixtures.project;
import static dev.typeframe.internal.optimizer.Fixtures.random;
import static dev.typeframe.internal.optimizer.Fixtures.show;
import static dev.typeframe.internal.optimizer.Fixtures.sort;
import static dev.typeframe.internal.optimizer.Fixtures.table;
import static dev.typeframe.internal.optimizer.Fixtures.union;

import dev.typeframe.internal.expression.ColumnRef;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Literal;
import dev.typeframe.internal.plan.Explode;
import dev.typeframe.internal.plan.Filter;
import dev.typeframe.internal.plan.Join;
import dev.typeframe.internal.plan.JoinKind;
import dev.typeframe.internal.plan.Limit;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Scan;
import dev.typeframe.internal.plan.TopN;
import dev.typeframe.types.DataType;
import java.util.List;
import org.junit.jupiter.api.Test;

class FilterRulesTest {
  private final Scan left = table("l", "a", "b");
  private final Scan right = table("r", "x", "y");

  private static String pushed(PlanNode input, Expression condition) {
    return show(apply(new PushDownFilters(), new Filter(input, condition)));
  }

  private static void assertStays(PlanNode input, Expression condition) {
    assertThat(pushed(input, condition)).isEqualTo(show(new Filter(input, condition)));
  }

  private Join join(JoinKind kind, Expression condition) {
    return Join.of(kind, left, right, condition);
  }

  @Test
  void passesProjectionsSortsUnionsAndKeys() {
    PlanNode plan =
        sort(
            project(group(union(left, table("m", "a", "b")), List.of("a")), "k", plus("a", 1)),
            "k");
    assertThat(pushed(plan, gt("k", 5)))
        .isEqualTo(
            "Sort [k] {Project [k = (a + 1)] {Distinct [a]"
                + " {UnionAll {Filter ((a + 1) > 5) {l}, Filter ((a + 1) > 5) {m}}}}}");
  }

  @Test
  void staysAboveLimitsAggregatedValuesAndCostlyOrVolatileColumns() {
    assertStays(new Limit(left, 0, 3), gt("a", 1));
    assertStays(new TopN(left, List.of("a"), List.of(), 1), gt("b", 1));
    assertStays(group(left, List.of("a"), count()), gt("c0", 1));
    assertStays(group(left, List.of(), count()), Literal.FALSE);
    assertStays(project(left, "r", random()), gt("r", 1));
    assertStays(project(left, "s", asText("a")), isNull(new ColumnRef("s", DataType.STRING)));
  }

  @Test
  void passesAnExplodeUnlessItReadsTheElementOrCanFail() {
    PlanNode explode = new Explode(left, new Literal(List.of(), DataType.list(DataType.LONG)), "e");
    assertThat(pushed(explode, and(gt(over(1, "a"), 0), gt("e", 1), gt("a", 1))))
        .isEqualTo("Filter (((1 / a) > 0) and (e > 1)) {Explode [] as e {Filter (a > 1) {l}}}");
  }

  @Test
  void turnsAFilteredCrossJoinIntoAnEquiJoin() {
    assertThat(
            pushed(join(JoinKind.INNER, Literal.TRUE), and(eq("a", "x"), gt("b", 1), gt("y", 2))))
        .isEqualTo("Join inner on (a = x) {Filter (b > 1) {l}, Filter (y > 2) {r}}");
  }

  @Test
  void whatCanFailPassesNeitherAJoinNorAnEarlierConjunct() {
    assertStays(join(JoinKind.INNER, eq("a", "x")), gt(over(1, "b"), 0));
    assertStays(join(JoinKind.INNER, gt("a", "x")), eq(over(1, "b"), "y"));
    assertStays(project(left, "a", "a", "r", random()), and(gt("r", 0), gt(over(1, "a"), 0)));
  }

  @Test
  void outerAndAntiJoinsKeepWhatDecidesTheirUnmatchedRows() {
    Expression on = and(eq("a", "x"), gt("b", 1), gt("y", 2));
    assertThat(pushed(join(JoinKind.LEFT, on), and(gt("a", 3), isNull("y?"))))
        .isEqualTo(
            "Filter isNull(y) {Join left on ((a = x) and (b > 1))"
                + " {Filter (a > 3) {l}, Filter (y > 2) {r}}}");
    assertThat(pushed(join(JoinKind.ANTI, on), Literal.TRUE))
        .isEqualTo("Join anti on ((a = x) and (b > 1)) {l, Filter (y > 2) {r}}");
    assertStays(join(JoinKind.FULL, on), isNull("a?"));
  }

  @Test
  void derivesOneSidedFiltersFromAnOr() {
    Expression either = or(and(eq("b", 1), eq("y", 2)), and(eq("b", 2), gt("y", "a")));
    assertThat(pushed(join(JoinKind.INNER, Literal.TRUE), either))
        .isEqualTo("Join inner on " + either + " {Filter ((b = 1) or (b = 2)) {l}, r}");
  }

  @Test
  void aNullRejectingFilterOrJoinTightensAnOuterJoin() {
    Join full = join(JoinKind.FULL, eq("a", "x"));
    assertThat(kinds(new Filter(full, or(gt("x?", 1), gt("y?", 1)))))
        .containsExactly(JoinKind.RIGHT);
    assertThat(kinds(new Filter(full, gt("a?", "y?")))).containsExactly(JoinKind.INNER);
    assertThat(kinds(inner(project(full, "k", "a?"), table("s", "s"), eq("k?", "s"))))
        .containsExactly(JoinKind.LEFT, JoinKind.INNER);
  }

  @Test
  void aFilterThatAcceptsNullsLeavesAnOuterJoin() {
    Join outer = join(JoinKind.LEFT, eq("a", "x"));
    assertThat(kinds(new Filter(outer, gt(coalesce("x?", 5), 1)))).containsExactly(JoinKind.LEFT);
    assertThat(kinds(new Filter(outer, or(gt("x?", 1), gt("a", 1)))))
        .containsExactly(JoinKind.LEFT);
  }

  private static List<JoinKind> kinds(PlanNode plan) {
    return find(Join.class, applyEverywhere(new TightenOuterJoins(), plan)).stream()
        .map(Join::kind)
        .toList();
  }

  @Test
  void constantsCrossEqualitiesIntoScanHints() {
    PlanNode two = inner(new Filter(left, eq("a", 7)), right, eq("a", "x"));
    PlanNode plan = optimize(inner(two, table("s", "s"), eq("x", "s")));
    assertThat(find(Scan.class, plan).stream().map(scan -> scan.hint().toString()))
        .containsExactly("(a = 7)", "(x = 7)", "(s = 7)");
  }

  @Test
  void constantsDoNotReachRowsThatAreKeptUnmatched() {
    for (JoinKind kind : List.of(JoinKind.LEFT, JoinKind.ANTI, JoinKind.FULL)) {
      PlanNode plan = Join.of(kind, left, new Filter(right, eq("x", 7)), eq("a", "x"));
      assertThat(applyEverywhere(new InferJoinConstants(), plan)).isSameInstanceAs(plan);
    }
  }

  @Test
  void aHintHasNothingThatCanFail() {
    PlanNode plan =
        applyEverywhere(new HintScans(), new Filter(left, and(gt("a", 0), gt(over(1, "a"), 0))));
    assertThat(find(Scan.class, plan).get(0).hint()).isEqualTo(gt("a", 0));
  }
}
