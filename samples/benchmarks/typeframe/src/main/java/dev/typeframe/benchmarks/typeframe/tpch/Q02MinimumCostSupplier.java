package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;

/** For each brass part of one size, the European suppliers that ask least for it. */
final class Q02MinimumCostSupplier {
  @Schema
  record Offer(
      long partKey,
      @Decimal(precision = 15, scale = 2) BigDecimal cost,
      @Decimal(precision = 15, scale = 2) BigDecimal balance,
      String supplier,
      String nation,
      String address,
      String phone,
      String comment) {}

  @Schema
  record LowestCost(long partKey, @Decimal(precision = 15, scale = 2) BigDecimal cost) {}

  @Schema
  record BestOffer(
      @Decimal(precision = 15, scale = 2) BigDecimal balance,
      String supplier,
      String nation,
      long partKey,
      String manufacturer,
      String address,
      String phone,
      String comment) {}

  private Q02MinimumCostSupplier() {}

  static BestOfferFrame of(TpchFrames tpch) {
    OfferFrame offers =
        tpch.partSupplies()
            .join(tpch.suppliers(), (ps, s) -> ps.supplierKey.eq(s.supplierKey))
            .join(tpch.nations(), (ps, s, n) -> s.nationKey.eq(n.nationKey))
            .join(tpch.regions(), (ps, s, n, r) -> n.regionKey.eq(r.regionKey))
            .filter((ps, s, n, r) -> r.name.eq("EUROPE"))
            .select(
                (ps, s, n, r) ->
                    OfferFrame.row()
                        .partKey(ps.partKey)
                        .cost(ps.cost)
                        .balance(s.balance)
                        .supplier(s.name)
                        .nation(n.name)
                        .address(s.address)
                        .phone(s.phone)
                        .comment(s.comment));
    LowestCostFrame lowest =
        offers
            .groupBy(o -> o.partKey)
            .agg((part, o) -> LowestCostFrame.row().partKey(part).cost(o.cost.min()));
    return offers
        .join(tpch.parts(), (o, p) -> o.partKey.eq(p.partKey))
        .filter((o, p) -> p.size.eq(15).and(p.type.endsWith("BRASS")))
        .join(lowest, (o, p, low) -> p.partKey.eq(low.partKey).and(o.cost.eq(low.cost)))
        .select(
            (o, p, low) ->
                BestOfferFrame.row()
                    .balance(o.balance)
                    .supplier(o.supplier)
                    .nation(o.nation)
                    .partKey(p.partKey)
                    .manufacturer(p.manufacturer)
                    .address(o.address)
                    .phone(o.phone)
                    .comment(o.comment))
        .sort(b -> b.balance.desc(), b -> b.nation, b -> b.supplier, b -> b.partKey)
        .limit(100);
  }
}
