package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.plan.PlanNode;
import java.util.List;

/**
 * A rule, and the rules that follow up on it whenever it changes the plan. They repeat until the
 * first finds nothing to do, or the rounds run out.
 */
record RuleBatch(String name, int rounds, Rule rule, List<Rule> followUps) {
  static RuleBatch once(String name, Rule rule, Rule... followUps) {
    return new RuleBatch(name, 1, rule, List.of(followUps));
  }

  PlanNode run(PlanNode plan, Estimator estimator) {
    PlanNode current = plan;
    for (int round = 0; round < rounds; round++) {
      PlanNode next = rule.apply(current, estimator);
      if (Plans.same(next, current)) {
        break;
      }
      for (Rule followUp : followUps) {
        next = followUp.apply(next, estimator);
      }
      if (!next.rowType().equals(plan.rowType())) {
        throw new IllegalStateException(
            "'" + name + "' changed the columns " + plan.rowType() + " to " + next.rowType());
      }
      current = next;
    }
    return current;
  }
}
