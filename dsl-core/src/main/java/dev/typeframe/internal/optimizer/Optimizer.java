package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.plan.PlanNode;

/** Runs the rules. */
public final class Optimizer {
  private Optimizer() {}

  /** Returns a plan with the same columns and rows. */
  public static PlanNode optimize(PlanNode plan, Estimator estimator) {
    return plan;
  }
}
