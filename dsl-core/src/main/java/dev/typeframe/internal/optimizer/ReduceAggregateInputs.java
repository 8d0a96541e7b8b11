package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.expression.ColumnRef;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Form;
import dev.typeframe.internal.frame.HiddenNames;
import dev.typeframe.internal.plan.Aggregate;
import dev.typeframe.internal.plan.Filter;
import dev.typeframe.internal.plan.Join;
import dev.typeframe.internal.plan.JoinKind;
import dev.typeframe.internal.plan.Limit;
import dev.typeframe.internal.plan.Over;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Project;
import dev.typeframe.internal.plan.TopN;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a join keeps few of an aggregate's groups, first drops the rows of all other groups with a
 * semi join on the same keys.
 */
final class ReduceAggregateInputs implements Rule {
  private static final double LEAST_GAIN = 10;
  private static final double FEWEST_GROUPS = 10_000;

  @Override
  public PlanNode apply(PlanNode plan, Estimator estimator) {
    return new Pass(plan, estimator).visit(plan);
  }

  private static final class Pass extends Rewriter {
    private final Estimator estimator;

    Pass(PlanNode plan, Estimator estimator) {
      super(plan);
      this.estimator = estimator;
    }

    @Override
    PlanNode rewrite(PlanNode node) {
      PlanNode result = visitInputs(node);
      if (!(result instanceof Join join)) {
        return result;
      }
      Join.Keys keys = join.keys();
      PlanNode left = join.left();
      PlanNode right = join.right();
      if (JoinFilters.dropsUnmatchedRight(join.kind())) {
        right = reduce(right, keys.right(), left, keys.left());
      }
      if (JoinFilters.dropsUnmatchedLeft(join.kind()) && Plans.same(right, join.right())) {
        left = reduce(left, keys.left(), right, keys.right());
      }
      return Plans.withInputs(join, List.of(left, right));
    }

    /** Returns the node, perhaps without rows whose keys the other side of the join lacks. */
    private PlanNode reduce(
        PlanNode node, List<Expression> keys, PlanNode other, List<Expression> otherKeys) {
      if (shared.contains(node)) {
        return node;
      }
      if (node instanceof Aggregate aggregate) {
        return reduceInput(aggregate, keys, other, otherKeys);
      }
      if (node instanceof Filter filter) {
        return Plans.withInputs(node, List.of(reduce(filter.input(), keys, other, otherKeys)));
      }
      if (node instanceof Project project) {
        List<Expression> below = new ArrayList<>();
        for (Expression key : keys) {
          below.add(key instanceof ColumnRef ? Expressions.inline(key, project) : key);
        }
        return Plans.withInputs(node, List.of(reduce(project.input(), below, other, otherKeys)));
      }
      return node;
    }

    private PlanNode reduceInput(
        Aggregate aggregate, List<Expression> keys, PlanNode other, List<Expression> otherKeys) {
      PlanNode input = aggregate.input();
      HiddenNames names = new HiddenNames(input.rowType().names());
      Map<String, Expression> wanted = new LinkedHashMap<>();
      List<Expression> equalities = new ArrayList<>();
      for (int i = 0; i < keys.size(); i++) {
        if (keys.get(i) instanceof ColumnRef key
            && aggregate.keys().contains(key.name())
            && otherKeys.get(i) instanceof ColumnRef otherKey) {
          ColumnRef renamed = new ColumnRef(names.next(otherKey), otherKey.type());
          wanted.put(renamed.name(), otherKey);
          equalities.add(Form.predicate(Form.Operator.EQ, List.of(key, renamed)));
        }
      }
      if (equalities.isEmpty() || estimator.rows(aggregate) < FEWEST_GROUPS) {
        return aggregate;
      }
      Join reduced =
          Join.of(JoinKind.SEMI, input, Project.of(other, wanted), Form.allOf(equalities));
      double work = estimator.rows(reduced) + estimator.rows(other);
      if (work * LEAST_GAIN > estimator.rows(input) || !isRepeatable(other)) {
        return aggregate;
      }
      shared.add(other);
      return aggregate.withInputs(List.of(reduced));
    }
  }

  /** Returns whether a route that computes the plan twice gets the same rows both times. */
  private static boolean isRepeatable(PlanNode plan) {
    for (PlanNode node : Plans.bottomUp(plan)) {
      if (node instanceof Limit
          || node instanceof TopN
          || node instanceof Over
          || Expressions.anyVolatile(node.expressions())) {
        return false;
      }
    }
    return true;
  }
}
