package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.plan.PlanNode;
import java.util.Set;

/** A rewrite of one node and what lies just below it, which {@link BottomUp} tries everywhere. */
interface NodeRule {
  /**
   * Returns a node with the same columns, or the same instance if the rule does not apply.
   *
   * @param shared the nodes with several consumers, which one consumer must not absorb or change
   */
  PlanNode apply(PlanNode node, Set<PlanNode> shared);
}
