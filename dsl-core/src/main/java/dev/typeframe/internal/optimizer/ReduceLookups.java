package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.plan.JoinKind;
import dev.typeframe.internal.plan.PlanNode;

/**
 * Where a semi, anti or outer join looks up a few rows in a large input, first drops the rest of
 * that input. Such a join cannot broadcast its few rows, so it would shuffle all of the input.
 */
final class ReduceLookups implements Rule {
  private static final double FEWEST_ROWS = 500_000;

  @Override
  public PlanNode apply(PlanNode plan, Estimator estimator) {
    return new SemiJoinReducer(plan, estimator) {
      @Override
      PlanNode reduce(JoinKind kind, Side side, Side other) {
        boolean isLookedUp = kind != JoinKind.INNER && (kind == JoinKind.RIGHT) == side.isLeft();
        return isLookedUp && estimator.rows(side.plan()) >= FEWEST_ROWS
            ? matching(side, side.plan().rowType().names(), other)
            : side.plan();
      }
    }.visit(plan);
  }
}
