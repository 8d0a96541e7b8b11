package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.keys;
import static dev.typeframe.benchmarks.typeframe.tpch.Prices.revenue;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;

/** The ten most valuable orders of one market segment that were unshipped on a given day. */
final class Q03ShippingPriority {
  @Schema
  record UnshippedOrder(
      long orderKey,
      @Decimal(precision = 38, scale = 4) BigDecimal revenue,
      LocalDate orderDate,
      int shipPriority) {}

  private Q03ShippingPriority() {}

  static UnshippedOrderFrame of(TpchFrames tpch) {
    LocalDate day = LocalDate.of(1995, 3, 15);
    return tpch.customers()
        .filter(c -> c.segment.eq("BUILDING"))
        .join(tpch.orders(), (c, o) -> c.customerKey.eq(o.customerKey))
        .join(tpch.lineItems(), (c, o, l) -> o.orderKey.eq(l.orderKey))
        .filter((c, o, l) -> o.orderDate.lt(day).and(l.shipDate.gt(day)))
        .groupBy((c, o, l) -> keys(l.orderKey, o.orderDate, o.shipPriority))
        .agg(
            (key, c, o, l) ->
                UnshippedOrderFrame.row()
                    .orderKey(key.first)
                    .revenue(revenue(l).sum())
                    .orderDate(key.second)
                    .shipPriority(key.third))
        .sort(u -> u.revenue.desc(), u -> u.orderDate)
        .limit(10);
  }
}
