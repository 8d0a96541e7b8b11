package dev.typeframe.internal.optimizer;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.internal.optimizer.Fixtures.and;
import static dev.typeframe.internal.optimizer.Fixtures.apply;
import static dev.typeframe.internal.optimizer.Fixtures.costlyTable;
import static dev.typeframe.internal.optimizer.Fixtures.count;
import static dev.typeframe.internal.optimizer.Fixtures.eq;
import static dev.typeframe.internal.optimizer.Fixtures.find;
import static dev.typeframe.internal.optimizer.Fixtures.group;
import static dev.typeframe.internal.optimizer.Fixtures.gt;
import static dev.typeframe.internal.optimizer.Fixtures.optimize;
import static dev.typeframe.internal.optimizer.Fixtures.or;
import static dev.typeframe.internal.optimizer.Fixtures.project;
import static dev.typeframe.internal.optimizer.Fixtures.random;
import static dev.typeframe.internal.optimizer.Fixtures.table;
import static dev.typeframe.internal.optimizer.Fixtures.union;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.plan.Filter;
import dev.typeframe.internal.plan.Limit;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Scan;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SharingRulesTest {
  private final Scan cheap = table("t", "a", "b", "c");
  private final Scan costly = costlyTable("f", "a", "b", "c", "d");

  private static PlanNode twoUses(PlanNode input, Expression first, Expression second) {
    return union(
        project(new Filter(input, first), "v", "a"), project(new Filter(input, second), "v", "b"));
  }

  @Test
  void eachUserOfACheapSourceScansItAlone() {
    PlanNode plan = optimize(twoUses(cheap, gt("a", 1), gt("b", 2)));
    assertThat(find(Scan.class, plan).stream().map(scan -> scan.rowType().names()))
        .containsExactly(List.of("a"), List.of("b"));
  }

  @Test
  void aCostlySourceIsScannedOnceUnderTheOrOfItsFilters() {
    PlanNode plan =
        optimize(twoUses(costly, and(gt("c", 1), eq("a", 5)), and(eq("b", 7), gt("c", 1))));
    List<Scan> scans = find(Scan.class, plan);
    assertThat(scans).hasSize(1);
    assertThat(scans.get(0).rowType().names()).containsExactly("a", "b", "c");
    assertThat(scans.get(0).hint()).isEqualTo(and(gt("c", 1), or(eq("a", 5), eq("b", 7))));
    assertThat(Plans.shared(plan).stream().map(PlanNode::describe))
        .containsExactly("Project [a, b]");
    assertThat(new Evaluator().rows(plan)).containsExactly(Map.of("v", 5L), Map.of("v", 7L));
  }

  @Test
  void aScanThatALimitStopsIsNotShared() {
    assertThat(find(Scan.class, optimize(union(new Limit(costly, 0, 5), costly)))).hasSize(2);
  }

  @Test
  void anOrThatKeepsMostRowsIsNotAdded() {
    PlanNode plan = optimize(twoUses(costly, gt("a", 5), eq("b", 2)));
    assertThat(Plans.shared(plan)).containsExactlyElementsIn(find(Scan.class, plan));
  }

  @Test
  void aSharedNodeKeepsTheRowsOfAnUnfilteredConsumer() {
    PlanNode groups = group(costly, List.of("a"));
    PlanNode plan = union(groups, new Filter(groups, eq("a", 1)));
    assertThat(apply(new FilterSharedInputs(), plan)).isSameInstanceAs(plan);
  }

  @Test
  void equalSubplansBecomeOneInstance() {
    PlanNode plan =
        optimize(union(group(cheap, List.of("a"), count()), group(cheap, List.of("a"), count())));
    assertThat(plan.inputs().get(0)).isSameInstanceAs(plan.inputs().get(1));
  }

  @Test
  void subplansThatDifferOrAreVolatileStayApart() {
    assertThat(Plans.shared(optimize(union(new Limit(cheap, 0, 1), new Limit(cheap, 0, 2)))))
        .isEmpty();
    assertThat(
            Plans.shared(
                optimize(union(project(cheap, "r", random()), project(cheap, "r", random())))))
        .isEmpty();
  }
}
