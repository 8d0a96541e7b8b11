package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.plan.Outputs;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.types.RowType;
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
      if (!columns(next).equals(columns(plan))) {
        throw new IllegalStateException(
            "'" + name + "' changed the columns " + columns(plan) + " to " + columns(next));
      }
      current = next;
    }
    return current;
  }

  private static List<RowType> columns(PlanNode plan) {
    return Outputs.results(plan).stream().map(PlanNode::rowType).toList();
  }
}
