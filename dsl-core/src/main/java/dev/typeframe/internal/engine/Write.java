package dev.typeframe.internal.engine;

import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.UserStep;

/** A plan, the sink of its rows, and the call that asked for it. */
public record Write(PlanNode plan, Sink sink, UserStep step) {}
