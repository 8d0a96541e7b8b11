package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.benchmarks.typeframe.tpch.Prices.revenue;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;

/** A year's revenue from sales within each Asian nation. */
final class Q05LocalSupplierVolume {
  @Schema
  record AsianOrder(long orderKey, long nationKey, String nation) {}

  @Schema
  record LocalRevenue(String nation, @Decimal(precision = 38, scale = 4) BigDecimal revenue) {}

  private Q05LocalSupplierVolume() {}

  static LocalRevenueFrame of(TpchFrames tpch) {
    AsianOrderFrame orders =
        tpch.regions()
            .filter(r -> r.name.eq("ASIA"))
            .join(tpch.nations(), (r, n) -> r.regionKey.eq(n.regionKey))
            .join(tpch.customers(), (r, n, c) -> n.nationKey.eq(c.nationKey))
            .join(tpch.orders(), (r, n, c, o) -> c.customerKey.eq(o.customerKey))
            .filter(
                (r, n, c, o) ->
                    o.orderDate.between(LocalDate.of(1994, 1, 1), LocalDate.of(1994, 12, 31)))
            .select(
                (r, n, c, o) ->
                    AsianOrderFrame.row()
                        .orderKey(o.orderKey)
                        .nationKey(c.nationKey)
                        .nation(n.name));
    return orders
        .join(tpch.lineItems(), (o, l) -> o.orderKey.eq(l.orderKey))
        .join(
            tpch.suppliers(),
            (o, l, s) -> l.supplierKey.eq(s.supplierKey).and(o.nationKey.eq(s.nationKey)))
        .groupBy((o, l, s) -> o.nation)
        .agg((nation, o, l, s) -> LocalRevenueFrame.row().nation(nation).revenue(revenue(l).sum()))
        .sort(r -> r.revenue.desc());
  }
}
