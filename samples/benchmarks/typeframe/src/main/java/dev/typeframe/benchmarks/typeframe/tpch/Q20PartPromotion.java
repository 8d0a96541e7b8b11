package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.keys;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;

/** Canadian suppliers that hold more than half a year's shipments of a forest part. */
final class Q20PartPromotion {
  @Schema
  record ShippedQuantity(
      long partKey, long supplierKey, @Decimal(precision = 38, scale = 2) BigDecimal quantity) {}

  @Schema
  record Contact(String name, String address) {}

  private Q20PartPromotion() {}

  static ContactFrame of(TpchFrames tpch) {
    ShippedQuantityFrame shipped =
        tpch.lineItems()
            .filter(l -> l.shipDate.between(LocalDate.of(1994, 1, 1), LocalDate.of(1994, 12, 31)))
            .join(tpch.parts(), (l, p) -> l.partKey.eq(p.partKey))
            .filter((l, p) -> p.name.startsWith("forest"))
            .groupBy((l, p) -> keys(l.partKey, l.supplierKey))
            .agg(
                (key, l, p) ->
                    ShippedQuantityFrame.row()
                        .partKey(key.first)
                        .supplierKey(key.second)
                        .quantity(l.quantity.sum()));
    PartSupplyFrame excess =
        tpch.partSupplies()
            .join(
                shipped, (ps, q) -> ps.partKey.eq(q.partKey).and(ps.supplierKey.eq(q.supplierKey)))
            .filter((ps, q) -> ps.available.gt(q.quantity.times(0.5)))
            .select((ps, q) -> ps);
    return tpch.suppliers()
        .join(tpch.nations(), (s, n) -> s.nationKey.eq(n.nationKey))
        .filter((s, n) -> n.name.eq("CANADA"))
        .semiJoin(excess, (s, n, ps) -> s.supplierKey.eq(ps.supplierKey))
        .select((s, n) -> ContactFrame.row().name(s.name).address(s.address))
        .sort(c -> c.name);
  }
}
