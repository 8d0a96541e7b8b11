package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.keys;
import static dev.typeframe.benchmarks.typeframe.tpch.Prices.revenue;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;

/** The profit on green parts, by the supplier's nation and the year. */
final class Q09ProductProfit {
  @Schema
  record GreenSale(
      long supplierKey, int year, @Decimal(precision = 38, scale = 4) BigDecimal profit) {}

  @Schema
  record NationProfit(
      String nation, int year, @Decimal(precision = 38, scale = 4) BigDecimal profit) {}

  private Q09ProductProfit() {}

  static NationProfitFrame of(TpchFrames tpch) {
    GreenSaleFrame sales =
        tpch.parts()
            .filter(p -> p.name.contains("green"))
            .join(tpch.lineItems(), (p, l) -> p.partKey.eq(l.partKey))
            .join(
                tpch.partSupplies(),
                (p, l, ps) -> l.partKey.eq(ps.partKey).and(l.supplierKey.eq(ps.supplierKey)))
            .join(tpch.orders(), (p, l, ps, o) -> l.orderKey.eq(o.orderKey))
            .select(
                (p, l, ps, o) ->
                    GreenSaleFrame.row()
                        .supplierKey(l.supplierKey)
                        .year(o.orderDate.year())
                        .profit(revenue(l).minus(ps.cost.times(l.quantity))));
    return sales
        .join(tpch.suppliers(), (sale, s) -> sale.supplierKey.eq(s.supplierKey))
        .join(tpch.nations(), (sale, s, n) -> s.nationKey.eq(n.nationKey))
        .groupBy((sale, s, n) -> keys(n.name, sale.year))
        .agg(
            (key, sale, s, n) ->
                NationProfitFrame.row()
                    .nation(key.first)
                    .year(key.second)
                    .profit(sale.profit.sum()))
        .sort(p -> p.nation, p -> p.year.desc());
  }
}
