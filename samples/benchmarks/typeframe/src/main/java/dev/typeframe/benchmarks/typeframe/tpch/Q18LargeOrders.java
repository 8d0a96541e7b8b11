package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;

/** The hundred dearest orders of more than 300 units, with their customers. */
final class Q18LargeOrders {
  @Schema
  record OrderSize(long orderKey, @Decimal(precision = 38, scale = 2) BigDecimal quantity) {}

  @Schema
  record LargeOrder(
      String customer,
      long customerKey,
      long orderKey,
      LocalDate orderDate,
      @Decimal(precision = 15, scale = 2) BigDecimal totalPrice,
      @Decimal(precision = 38, scale = 2) BigDecimal quantity) {}

  private Q18LargeOrders() {}

  static LargeOrderFrame of(TpchFrames tpch) {
    return tpch.lineItems()
        .groupBy(l -> l.orderKey)
        .agg((order, l) -> OrderSizeFrame.row().orderKey(order).quantity(l.quantity.sum()))
        .filter(size -> size.quantity.gt(300))
        .join(tpch.orders(), (size, o) -> size.orderKey.eq(o.orderKey))
        .join(tpch.customers(), (size, o, c) -> o.customerKey.eq(c.customerKey))
        .select(
            (size, o, c) ->
                LargeOrderFrame.row()
                    .customer(c.name)
                    .customerKey(c.customerKey)
                    .orderKey(o.orderKey)
                    .orderDate(o.orderDate)
                    .totalPrice(o.totalPrice)
                    .quantity(size.quantity))
        .sort(o -> o.totalPrice.desc(), o -> o.orderDate)
        .limit(100);
  }
}
