package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.plan.AsyncCall;
import dev.typeframe.internal.plan.Limit;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Project;
import java.util.List;
import java.util.Set;

/**
 * Moves a limit below a projection or an asynchronous call, where it may meet a sort or another
 * limit.
 */
final class PushDownLimits implements NodeRule {
  @Override
  public PlanNode apply(PlanNode node, Set<PlanNode> shared) {
    return node instanceof Limit limit
            && (limit.input() instanceof Project || limit.input() instanceof AsyncCall)
            && !shared.contains(limit.input())
        ? limit.input().withInputs(List.of(limit.withInputs(limit.input().inputs())))
        : node;
  }
}
