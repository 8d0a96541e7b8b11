package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.plan.PlanNode;
import java.util.List;

/** Applies rules to each node, inputs first, until none applies or the rounds run out. */
final class BottomUp implements Rule {
  private static final int ROUNDS = 10;

  private final List<NodeRule> rules;

  BottomUp(NodeRule... rules) {
    this.rules = List.of(rules);
  }

  @Override
  public PlanNode apply(PlanNode plan, Estimator estimator) {
    return new Pass(plan).visit(plan);
  }

  private final class Pass extends Rewriter {
    Pass(PlanNode plan) {
      super(plan);
    }

    @Override
    PlanNode rewrite(PlanNode node) {
      PlanNode current = visitInputs(node);
      for (int round = 0; round < ROUNDS; round++) {
        PlanNode before = current;
        for (NodeRule rule : rules) {
          PlanNode next = rule.apply(current, shared);
          if (Plans.same(results.get(next), next)) {
            return next;
          }
          current = Plans.same(next, current) ? current : visitInputs(next);
        }
        if (Plans.same(current, before)) {
          break;
        }
      }
      results.put(current, current);
      return current;
    }
  }
}
