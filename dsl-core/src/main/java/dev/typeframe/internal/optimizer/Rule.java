package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.plan.PlanNode;

/** A rewrite of a whole plan. It keeps the result's columns, and keeps shared nodes shared. */
interface Rule {
  /** Returns the rewritten plan, which may be the one given. */
  PlanNode apply(PlanNode plan, Estimator estimator);
}
