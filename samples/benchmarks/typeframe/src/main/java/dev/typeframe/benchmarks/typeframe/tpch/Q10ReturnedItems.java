package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.keys;
import static dev.typeframe.benchmarks.typeframe.tpch.Prices.revenue;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;

/** The twenty customers whose returns cost the most revenue in one quarter. */
final class Q10ReturnedItems {
  @Schema
  record LostRevenue(
      long customerKey,
      String name,
      @Decimal(precision = 38, scale = 4) BigDecimal revenue,
      @Decimal(precision = 15, scale = 2) BigDecimal balance,
      String nation,
      String address,
      String phone,
      String comment) {}

  private Q10ReturnedItems() {}

  static LostRevenueFrame of(TpchFrames tpch) {
    return tpch.orders()
        .filter(o -> o.orderDate.between(LocalDate.of(1993, 10, 1), LocalDate.of(1993, 12, 31)))
        .join(tpch.lineItems(), (o, l) -> o.orderKey.eq(l.orderKey))
        .filter((o, l) -> l.returnFlag.eq("R"))
        .join(tpch.customers(), (o, l, c) -> o.customerKey.eq(c.customerKey))
        .join(tpch.nations(), (o, l, c, n) -> c.nationKey.eq(n.nationKey))
        .groupBy((o, l, c, n) -> keys(c, n.name))
        .agg(
            (key, o, l, c, n) ->
                LostRevenueFrame.row()
                    .customerKey(key.first.customerKey)
                    .name(key.first.name)
                    .revenue(revenue(l).sum())
                    .balance(key.first.balance)
                    .nation(key.second)
                    .address(key.first.address)
                    .phone(key.first.phone)
                    .comment(key.first.comment))
        .sort(r -> r.revenue.desc())
        .limit(20);
  }
}
