package dev.typeframe.internal.optimizer;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.internal.optimizer.Fixtures.and;
import static dev.typeframe.internal.optimizer.Fixtures.asText;
import static dev.typeframe.internal.optimizer.Fixtures.count;
import static dev.typeframe.internal.optimizer.Fixtures.eq;
import static dev.typeframe.internal.optimizer.Fixtures.group;
import static dev.typeframe.internal.optimizer.Fixtures.gt;
import static dev.typeframe.internal.optimizer.Fixtures.inner;
import static dev.typeframe.internal.optimizer.Fixtures.over;
import static dev.typeframe.internal.optimizer.Fixtures.plus;
import static dev.typeframe.internal.optimizer.Fixtures.project;
import static dev.typeframe.internal.optimizer.Fixtures.scatter;
import static dev.typeframe.internal.optimizer.Fixtures.select;
import static dev.typeframe.internal.optimizer.Fixtures.table;

import com.google.common.collect.Range;
import dev.typeframe.internal.plan.Filter;
import dev.typeframe.internal.plan.Join;
import dev.typeframe.internal.plan.JoinKind;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Scan;
import java.util.List;
import org.junit.jupiter.api.Test;

class EstimatorTest {
  private final Estimator estimator = new Estimator();
  private final Scan sales =
      table(
          "sales",
          6_000_000,
          row -> {
            long item = scatter(row, 200_000);
            return List.of(
                row / 4, item, (item + scatter(row, 4) * 2500) % 10_000, scatter(row, 50));
          },
          "order",
          "item",
          "shop",
          "units");
  private final Scan items =
      table("items", 200_000, row -> List.of(row, scatter(row, 10)), "id", "size");

  private static void assertNear(double actual, double expected) {
    assertThat(actual).isIn(Range.closed(expected / 1.5, expected * 1.5));
  }

  @Test
  void filtersAreMeasuredTogetherOnTheSample() {
    PlanNode filtered = new Filter(project(sales, "n", plus("units", 1)), gt("n", 40));
    assertNear(estimator.rows(filtered), 1_200_000);
    assertNear(estimator.rows(new Filter(filtered, gt("n", 30))), 1_200_000);
  }

  @Test
  void aFailureInTheSampleIsNoError() {
    assertNear(estimator.rows(new Filter(sales, gt(over(100, "units"), 3))), 3_000_000);
  }

  @Test
  void countsGroupsOfSortedScatteredAndRelatedColumns() {
    assertNear(estimator.groups(sales, List.of("order")), 1_500_000);
    assertNear(estimator.groups(sales, List.of("item")), 200_000);
    assertNear(estimator.groups(sales, List.of("units")), 50);
    PlanNode related = project(sales, "a", "units", "b", plus("units", 1));
    assertNear(estimator.groups(related, List.of("a", "b")), 50);
    assertThat(estimator.groups(sales, List.of())).isEqualTo(1);
  }

  @Test
  void aForeignKeyKeepsTheShareThatItsTableKeeps() {
    PlanNode small = new Filter(items, eq("size", 1));
    assertNear(estimator.rows(inner(sales, small, eq("item", "id"))), 600_000);
    assertNear(estimator.rows(Join.of(JoinKind.SEMI, sales, small, eq("item", "id"))), 600_000);
    assertNear(estimator.rows(Join.of(JoinKind.LEFT, sales, small, eq("item", "id"))), 6_000_000);
  }

  @Test
  void aCompositeKeyCountsAsOne() {
    PlanNode stock =
        table(
            "stock",
            800_000,
            row -> List.of(row / 4, (row / 4 + row % 4 * 2500) % 10_000),
            "sItem",
            "sShop");
    assertNear(
        estimator.rows(inner(sales, stock, and(eq("item", "sItem"), eq("shop", "sShop")))),
        6_000_000);
  }

  @Test
  void aShortListOfKeysIsNotTakenForTheWholeTable() {
    PlanNode wanted = table("wanted", 10, row -> List.of(row), "key");
    assertThat(estimator.rows(inner(sales, wanted, eq("item", "key")))).isLessThan(2000);
  }

  @Test
  void textTakesMoreBytesThanNumbers() {
    assertThat(estimator.bytes(select(items, "id"))).isEqualTo(1_600_000);
    assertThat(estimator.bytes(project(items, "name", asText("id")))).isGreaterThan(8_000_000);
  }

  @Test
  void aSourceIsSampledOnceAndOnlyWhenADecisionNeedsIt() {
    FakeTable source = (FakeTable) sales.source();
    PlanNode joined = inner(new Filter(sales, gt("units", 3)), items, eq("item", "id"));
    PlanNode plan = Optimizer.optimize(group(joined, List.of("size"), count()), estimator);
    assertThat(source.samples).isEqualTo(0);
    Plans.bottomUp(plan).forEach(estimator::bytes);
    assertThat(source.samples).isEqualTo(1);
  }

  @Test
  void joiningAgainWithTheSameRowsDropsNothing() {
    PlanNode small = new Filter(items, eq("size", 1));
    PlanNode matched = Join.of(JoinKind.SEMI, sales, small, eq("item", "id"));
    assertNear(estimator.rows(inner(matched, small, eq("item", "id"))), 600_000);
  }
}
