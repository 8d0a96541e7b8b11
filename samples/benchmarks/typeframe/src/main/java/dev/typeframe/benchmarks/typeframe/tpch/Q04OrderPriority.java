package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.count;

import dev.typeframe.Schema;
import java.time.LocalDate;

/** How many orders of one quarter had an item arrive late, by priority. */
final class Q04OrderPriority {
  @Schema
  record LateOrders(String priority, long orders) {}

  private Q04OrderPriority() {}

  static LateOrdersFrame of(TpchFrames tpch) {
    LineItemFrame late = tpch.lineItems().filter(l -> l.commitDate.lt(l.receiptDate));
    return tpch.orders()
        .filter(o -> o.orderDate.between(LocalDate.of(1993, 7, 1), LocalDate.of(1993, 9, 30)))
        .semiJoin(late, (o, l) -> o.orderKey.eq(l.orderKey))
        .groupBy(o -> o.priority)
        .agg((priority, o) -> LateOrdersFrame.row().priority(priority).orders(count()))
        .sort(r -> r.priority);
  }
}
