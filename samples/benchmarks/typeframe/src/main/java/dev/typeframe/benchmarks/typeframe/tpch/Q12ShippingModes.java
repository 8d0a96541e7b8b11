package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.count;

import dev.typeframe.Schema;
import java.time.LocalDate;

/** Items that were sent in time by mail or ship but arrived late, urgent or not. */
final class Q12ShippingModes {
  @Schema
  record LateItems(String shipMode, long urgent, long others) {}

  private Q12ShippingModes() {}

  static LateItemsFrame of(TpchFrames tpch) {
    LineItemFrame late =
        tpch.lineItems()
            .filter(l -> l.shipMode.in("MAIL", "SHIP"))
            .filter(l -> l.commitDate.lt(l.receiptDate).and(l.shipDate.lt(l.commitDate)))
            .filter(
                l -> l.receiptDate.between(LocalDate.of(1994, 1, 1), LocalDate.of(1994, 12, 31)));
    return tpch.orders()
        .join(late, (o, l) -> o.orderKey.eq(l.orderKey))
        .withColumn((o, l) -> o.priority.in("1-URGENT", "2-HIGH"))
        .groupBy((o, l, urgent) -> l.shipMode)
        .agg(
            (mode, o, l, urgent) ->
                LateItemsFrame.row()
                    .shipMode(mode)
                    .urgent(count(urgent))
                    .others(count(urgent.not())))
        .sort(r -> r.shipMode);
  }
}
