package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.count;

import dev.typeframe.Schema;

/** How many customers have placed each number of ordinary orders, zero included. */
final class Q13CustomerDistribution {
  @Schema
  record Activity(long orders) {}

  @Schema
  record Distribution(long orders, long customers) {}

  private Q13CustomerDistribution() {}

  static DistributionFrame of(TpchFrames tpch) {
    OrderFrame ordinary = tpch.orders().filter(o -> o.comment.like("%special%requests%").not());
    return tpch.customers()
        .leftJoin(ordinary, (c, o) -> c.customerKey.eq(o.customerKey))
        .groupBy((c, o) -> c.customerKey)
        .agg((customer, c, o) -> ActivityFrame.row().orders(o.orderKey.count()))
        .groupBy(a -> a.orders)
        .agg((orders, a) -> DistributionFrame.row().orders(orders).customers(count()))
        .sort(d -> d.customers.desc(), d -> d.orders.desc());
  }
}
