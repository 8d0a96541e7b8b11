package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Form;
import dev.typeframe.internal.expression.Literal;
import dev.typeframe.internal.plan.Filter;
import dev.typeframe.internal.plan.PlanNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Filters a shared node by what its consumers' filters have in common, and by the OR of the rest
 * where that drops many rows, so that less is computed and stored.
 */
final class FilterSharedInputs implements Rule {
  private static final double MOST_KEPT = 0.7;

  @Override
  public PlanNode apply(PlanNode plan, Estimator estimator) {
    Set<PlanNode> sharedNodes = Plans.shared(plan);
    if (sharedNodes.isEmpty()) {
      return plan;
    }
    IdentityHashMap<PlanNode, List<Expression>> wanted = new IdentityHashMap<>();
    for (PlanNode node : Plans.bottomUp(plan)) {
      for (PlanNode input : node.inputs()) {
        if (sharedNodes.contains(input)) {
          Expression condition = node instanceof Filter filter ? filter.condition() : Literal.TRUE;
          wanted
              .computeIfAbsent(input, key -> new ArrayList<>())
              .add(Form.allOf(Expressions.safeConjuncts(condition)));
        }
      }
    }
    IdentityHashMap<PlanNode, List<Expression>> applied = new IdentityHashMap<>();
    wanted.forEach((node, filters) -> applied.put(node, worthApplying(node, filters, estimator)));
    return new Rewriter(plan) {
      @Override
      PlanNode rewrite(PlanNode node) {
        PlanNode result = visitInputs(node);
        if (node instanceof Filter filter && applied.containsKey(filter.input())) {
          List<Expression> remaining = new ArrayList<>(Form.conjuncts(filter.condition()));
          if (remaining.removeAll(new HashSet<>(applied.get(filter.input())))) {
            result = Plans.filter(visit(filter.input()), remaining);
          }
        }
        return Plans.filter(result, applied.getOrDefault(node, List.of()));
      }
    }.visit(plan);
  }

  private static List<Expression> worthApplying(
      PlanNode node, List<Expression> filters, Estimator estimator) {
    List<Expression> conjuncts = new ArrayList<>();
    for (Expression conjunct : Form.conjuncts(FactorDisjunctions.anyOf(filters))) {
      if (Form.conjuncts(filters.get(0)).contains(conjunct)
          || estimator.rows(new Filter(node, conjunct)) <= MOST_KEPT * estimator.rows(node)) {
        conjuncts.add(conjunct);
      }
    }
    return conjuncts;
  }
}
