package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.keys;
import static dev.typeframe.benchmarks.typeframe.tpch.Prices.revenue;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;

/** The value of goods shipped between France and Germany, by direction and year. */
final class Q07VolumeShipping {
  @Schema
  record Shipment(
      String seller,
      long customerKey,
      int year,
      @Decimal(precision = 38, scale = 4) BigDecimal volume) {}

  @Schema
  record Trade(
      String seller,
      String buyer,
      int year,
      @Decimal(precision = 38, scale = 4) BigDecimal revenue) {}

  private Q07VolumeShipping() {}

  static TradeFrame of(TpchFrames tpch) {
    NationFrame nations = tpch.nations().filter(n -> n.name.in("FRANCE", "GERMANY"));
    ShipmentFrame shipments =
        nations
            .join(tpch.suppliers(), (n, s) -> n.nationKey.eq(s.nationKey))
            .join(tpch.lineItems(), (n, s, l) -> s.supplierKey.eq(l.supplierKey))
            .filter(
                (n, s, l) ->
                    l.shipDate.between(LocalDate.of(1995, 1, 1), LocalDate.of(1996, 12, 31)))
            .join(tpch.orders(), (n, s, l, o) -> l.orderKey.eq(o.orderKey))
            .select(
                (n, s, l, o) ->
                    ShipmentFrame.row()
                        .seller(n.name)
                        .customerKey(o.customerKey)
                        .year(l.shipDate.year())
                        .volume(revenue(l)));
    return shipments
        .join(tpch.customers(), (s, c) -> s.customerKey.eq(c.customerKey))
        .join(nations, (s, c, n) -> c.nationKey.eq(n.nationKey))
        .filter((s, c, n) -> s.seller.ne(n.name))
        .groupBy((s, c, n) -> keys(s.seller, n.name, s.year))
        .agg(
            (key, s, c, n) ->
                TradeFrame.row()
                    .seller(key.first)
                    .buyer(key.second)
                    .year(key.third)
                    .revenue(s.volume.sum()))
        .sort(t -> t.seller, t -> t.buyer, t -> t.year);
  }
}
