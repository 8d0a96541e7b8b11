package dev.typeframe.internal.plan;

/** A node that may have to remember rows when its input is a stream. */
public sealed interface Stateful extends PlanNode
    permits Aggregate, Join, Over, Sort, Limit, TopN, Window, AsOfJoin, SqlQuery {
  UserStep step();

  Stateful withStep(UserStep next);
}
