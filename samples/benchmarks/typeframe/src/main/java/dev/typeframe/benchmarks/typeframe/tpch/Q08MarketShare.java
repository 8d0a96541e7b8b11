package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.when;
import static dev.typeframe.benchmarks.typeframe.tpch.Prices.revenue;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;

/** Brazil's share of the American market for one type of part, by year. */
final class Q08MarketShare {
  @Schema
  record SteelSale(
      long buyerNationKey,
      long supplierKey,
      int year,
      @Decimal(precision = 38, scale = 4) BigDecimal volume) {}

  @Schema
  record MarketShare(int year, @Decimal(precision = 38, scale = 10) BigDecimal share) {}

  private Q08MarketShare() {}

  static MarketShareFrame of(TpchFrames tpch) {
    SteelSaleFrame sales =
        tpch.parts()
            .filter(p -> p.type.eq("ECONOMY ANODIZED STEEL"))
            .join(tpch.lineItems(), (p, l) -> p.partKey.eq(l.partKey))
            .join(tpch.orders(), (p, l, o) -> l.orderKey.eq(o.orderKey))
            .filter(
                (p, l, o) ->
                    o.orderDate.between(LocalDate.of(1995, 1, 1), LocalDate.of(1996, 12, 31)))
            .join(tpch.customers(), (p, l, o, c) -> o.customerKey.eq(c.customerKey))
            .select(
                (p, l, o, c) ->
                    SteelSaleFrame.row()
                        .buyerNationKey(c.nationKey)
                        .supplierKey(l.supplierKey)
                        .year(o.orderDate.year())
                        .volume(revenue(l)));
    SteelSaleFrame american =
        sales
            .join(tpch.nations(), (sale, n) -> sale.buyerNationKey.eq(n.nationKey))
            .join(tpch.regions(), (sale, n, r) -> n.regionKey.eq(r.regionKey))
            .filter((sale, n, r) -> r.name.eq("AMERICA"))
            .select((sale, n, r) -> sale);
    return american
        .join(tpch.suppliers(), (sale, s) -> sale.supplierKey.eq(s.supplierKey))
        .join(tpch.nations(), (sale, s, n) -> s.nationKey.eq(n.nationKey))
        .groupBy((sale, s, n) -> sale.year)
        .agg(
            (year, sale, s, n) ->
                MarketShareFrame.row()
                    .year(year)
                    .share(
                        when(n.name.eq("BRAZIL"), sale.volume)
                            .otherwise(0)
                            .sum()
                            .dividedBy(sale.volume.sum())))
        .sort(m -> m.year);
  }
}
