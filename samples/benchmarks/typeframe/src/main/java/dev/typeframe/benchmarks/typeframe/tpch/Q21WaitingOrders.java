package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.count;

import dev.typeframe.Schema;

/** Saudi suppliers by how often they alone were late in an order shared with others. */
final class Q21WaitingOrders {
  @Schema
  record Waits(String supplier, long waits) {}

  private Q21WaitingOrders() {}

  static WaitsFrame of(TpchFrames tpch) {
    LineItemFrame items = tpch.lineItems();
    LineItemFrame late = items.filter(l -> l.receiptDate.gt(l.commitDate));
    return tpch.nations()
        .filter(n -> n.name.eq("SAUDI ARABIA"))
        .join(tpch.suppliers(), (n, s) -> n.nationKey.eq(s.nationKey))
        .join(late, (n, s, l) -> s.supplierKey.eq(l.supplierKey))
        .join(tpch.orders(), (n, s, l, o) -> l.orderKey.eq(o.orderKey))
        .filter((n, s, l, o) -> o.status.eq("F"))
        .semiJoin(
            items,
            (n, s, l, o, other) ->
                other.orderKey.eq(l.orderKey).and(other.supplierKey.ne(l.supplierKey)))
        .antiJoin(
            late,
            (n, s, l, o, other) ->
                other.orderKey.eq(l.orderKey).and(other.supplierKey.ne(l.supplierKey)))
        .groupBy((n, s, l, o) -> s.name)
        .agg((name, n, s, l, o) -> WaitsFrame.row().supplier(name).waits(count()))
        .sort(w -> w.waits.desc(), w -> w.supplier)
        .limit(100);
  }
}
