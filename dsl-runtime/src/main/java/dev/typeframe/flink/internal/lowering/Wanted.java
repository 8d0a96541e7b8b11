package dev.typeframe.flink.internal.lowering;

import dev.typeframe.internal.plan.PlanNode;

/**
 * One of the results of a job.
 *
 * @param withChanges whether it is wanted as it changes; otherwise as rows that are never taken
 *     back
 */
public record Wanted(PlanNode plan, boolean withChanges) {}
