package dev.typeframe.internal.optimizer;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.internal.optimizer.Fixtures.and;
import static dev.typeframe.internal.optimizer.Fixtures.apply;
import static dev.typeframe.internal.optimizer.Fixtures.count;
import static dev.typeframe.internal.optimizer.Fixtures.eq;
import static dev.typeframe.internal.optimizer.Fixtures.find;
import static dev.typeframe.internal.optimizer.Fixtures.group;
import static dev.typeframe.internal.optimizer.Fixtures.gt;
import static dev.typeframe.internal.optimizer.Fixtures.inner;
import static dev.typeframe.internal.optimizer.Fixtures.optimize;
import static dev.typeframe.internal.optimizer.Fixtures.over;
import static dev.typeframe.internal.optimizer.Fixtures.plus;
import static dev.typeframe.internal.optimizer.Fixtures.project;
import static dev.typeframe.internal.optimizer.Fixtures.scatter;
import static dev.typeframe.internal.optimizer.Fixtures.show;
import static dev.typeframe.internal.optimizer.Fixtures.table;
import static java.util.stream.Collectors.joining;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Form;
import dev.typeframe.internal.expression.Literal;
import dev.typeframe.internal.plan.Filter;
import dev.typeframe.internal.plan.Join;
import dev.typeframe.internal.plan.JoinKind;
import dev.typeframe.internal.plan.Limit;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JoinOrderTest {
  private final Scan sales =
      table(
          "sales",
          6_000_000,
          row -> List.of(row / 4, scatter(row, 200_000), scatter(row, 10_000)),
          "sOrder",
          "sItem",
          "sShop");
  private final Scan orders =
      table("orders", 1_500_000, row -> List.of(row, scatter(row, 150_000)), "order", "oBuyer");
  private final Scan buyers =
      table("buyers", 150_000, row -> List.of(row, scatter(row, 25)), "buyer", "land");
  private final Scan shops =
      table("shops", 10_000, row -> List.of(row, scatter(row, 25)), "shop", "town");

  /** Returns just the joins of the optimized plan, each with its inputs in alphabetical order. */
  private static String order(PlanNode plan) {
    return joins(optimize(group(plan, List.of(), count())));
  }

  private static String joins(PlanNode node) {
    if (node instanceof Join join) {
      String word = join.kind() == JoinKind.INNER ? " " : " " + join.kind() + " ";
      Stream<String> sides = join.inputs().stream().map(JoinOrderTest::joins);
      return (join.kind() == JoinKind.INNER ? sides.sorted() : sides)
          .collect(joining(word, "(", ")"));
    }
    return node instanceof Scan ? show(node) : joins(node.inputs().get(0));
  }

  private PlanNode salesWithOrders() {
    return inner(sales, orders, eq("sOrder", "order"));
  }

  @Test
  void startsFromTheSelectiveEndThroughRenamesAndComputedColumns() {
    PlanNode renamed = project(salesWithOrders(), "order", "oBuyer", "next", plus("sItem", 1));
    PlanNode plan = new Filter(inner(renamed, buyers, eq("order", "buyer")), eq("land", 3));
    assertThat(joins(optimize(plan))).isEqualTo("((buyers orders) sales)");
  }

  @Test
  void findsBushyTreesAndAvoidsCrossProducts() {
    PlanNode all =
        inner(inner(inner(buyers, shops, Literal.TRUE), orders, Literal.TRUE), sales, Literal.TRUE);
    Expression where =
        and(
            eq("buyer", "oBuyer"),
            eq("order", "sOrder"),
            eq("shop", "sShop"),
            eq("land", 1),
            eq("town", 2));
    assertThat(order(new Filter(all, where))).isEqualTo("((buyers orders) (sales shops))");
  }

  @Test
  void aSelectiveSemiJoinGoesDown() {
    PlanNode few = table("few", 50, row -> List.of(row * 1000), "wanted");
    assertThat(order(Join.of(JoinKind.SEMI, salesWithOrders(), few, eq("order", "wanted"))))
        .isEqualTo("((orders SEMI few) sales)");
  }

  @Test
  void semiAntiAndLeftJoinsWithALargeTableWaitForSelectiveJoins() {
    for (JoinKind kind : List.of(JoinKind.SEMI, JoinKind.ANTI, JoinKind.LEFT)) {
      PlanNode first = Join.of(kind, sales, orders, eq("sOrder", "order"));
      PlanNode plan = inner(first, new Filter(shops, eq("town", 2)), eq("sShop", "shop"));
      assertThat(joins(apply(new ReorderJoins(), plan)))
          .isEqualTo("((sales shops) " + kind + " orders)");
    }
  }

  @Test
  void aSemiJoinsHiddenColumnsDoNotShadowOthers() {
    PlanNode hidden = Join.of(JoinKind.SEMI, shops, buyers, eq("town", "land"));
    assertThat(order(inner(buyers, hidden, eq("buyer", "shop"))))
        .isEqualTo("((shops SEMI buyers) buyers)");
  }

  @Test
  void nothingMovesAcrossAFullJoinOrAConditionThatCanFail() {
    PlanNode few = new Filter(buyers, eq("land", 3));
    PlanNode risky =
        inner(sales, orders, and(eq("sOrder", "order"), gt(over("sItem", "oBuyer"), 1)));
    PlanNode plan = inner(risky, few, eq("oBuyer", "buyer"));
    assertThat(apply(new ReorderJoins(), plan)).isSameInstanceAs(plan);
    PlanNode full = Join.of(JoinKind.FULL, sales, orders, eq("sOrder", "order"));
    plan = inner(full, few, eq("oBuyer?", "buyer"));
    assertThat(apply(new ReorderJoins(), plan)).isSameInstanceAs(plan);
  }

  @Test
  void manyInputsAreOrderedGreedilyWithoutCrossProducts() {
    PlanNode plan = table("t0", 100, row -> List.of(row, row), "k0", "next0");
    List<Expression> links = new ArrayList<>();
    for (int i = 1; i < 16; i++) {
      int n = i * 7 % 16;
      plan =
          inner(
              plan,
              table("t" + n, 100 - n, row -> List.of(row, row), "k" + n, "next" + n),
              Literal.TRUE);
      links.add(eq("next" + (n - 1), "k" + n));
    }
    PlanNode optimized = optimize(new Filter(plan, Form.allOf(links)));
    find(Join.class, optimized).forEach(join -> assertThat(join.keys().left()).hasSize(1));
    assertThat(new Evaluator().rows(optimized)).hasSize(85);
  }

  private PlanNode withSalesPerOrder(PlanNode someOrders) {
    return inner(someOrders, group(sales, List.of("sOrder"), count()), eq("order", "sOrder"));
  }

  @Test
  void anAggregateSkipsGroupsThatASelectiveJoinDrops() {
    PlanNode plan = withSalesPerOrder(new Filter(orders, gt(1500, "oBuyer")));
    assertThat(joins(optimize(plan))).isEqualTo("((sales SEMI orders) orders)");
  }

  @Test
  void anAggregateStaysWholeIfMostGroupsMatchOrTheOtherSideIsArbitrary() {
    for (PlanNode other : List.of(orders, new Limit(orders, 0, 10))) {
      PlanNode plan = withSalesPerOrder(other);
      assertThat(apply(new ReduceAggregateInputs(), plan)).isSameInstanceAs(plan);
    }
  }

  @Test
  void aLookupOfFewRowsFirstDropsMostOfItsLargeSide() {
    PlanNode few = new Filter(orders, gt(1500, "oBuyer"));
    for (JoinKind kind : List.of(JoinKind.SEMI, JoinKind.ANTI, JoinKind.LEFT)) {
      assertThat(order(Join.of(kind, few, sales, eq("order", "sOrder"))))
          .isEqualTo("(orders " + kind + " (sales SEMI orders))");
    }
  }

  @Test
  void aLargeSideStaysWholeIfMostOfItMatchesOrItsRowsAreKept() {
    PlanNode few = new Filter(orders, gt(1500, "oBuyer"));
    for (PlanNode plan :
        List.of(
            Join.of(JoinKind.SEMI, orders, sales, eq("order", "sOrder")),
            Join.of(JoinKind.SEMI, sales, few, eq("order", "sOrder")),
            Join.of(JoinKind.RIGHT, few, sales, eq("order", "sOrder")))) {
      assertThat(apply(new ReduceLookups(), plan)).isSameInstanceAs(plan);
    }
  }
}
