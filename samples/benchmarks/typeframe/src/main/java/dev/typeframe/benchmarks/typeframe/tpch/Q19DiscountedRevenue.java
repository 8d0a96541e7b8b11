package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.benchmarks.typeframe.tpch.Prices.revenue;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import dev.typeframe.expr.BoolExpr;
import dev.typeframe.expr.Joined;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The revenue from three kinds of part that were flown and delivered in person. */
final class Q19DiscountedRevenue {
  @Schema
  record DeliveredRevenue(@Nullable @Decimal(precision = 38, scale = 4) BigDecimal revenue) {}

  private Q19DiscountedRevenue() {}

  static DeliveredRevenueFrame of(TpchFrames tpch) {
    return tpch.lineItems()
        .filter(l -> l.shipMode.in("AIR", "AIR REG").and(l.instructions.eq("DELIVER IN PERSON")))
        .join(tpch.parts(), (l, p) -> l.partKey.eq(p.partKey))
        .filter(
            (l, p) -> {
              BoolExpr<Joined> small =
                  p.brand
                      .eq("Brand#12")
                      .and(p.container.in("SM CASE", "SM BOX", "SM PACK", "SM PKG"))
                      .and(l.quantity.between(1, 11))
                      .and(p.size.between(1, 5));
              BoolExpr<Joined> medium =
                  p.brand
                      .eq("Brand#23")
                      .and(p.container.in("MED BAG", "MED BOX", "MED PKG", "MED PACK"))
                      .and(l.quantity.between(10, 20))
                      .and(p.size.between(1, 10));
              BoolExpr<Joined> large =
                  p.brand
                      .eq("Brand#34")
                      .and(p.container.in("LG CASE", "LG BOX", "LG PACK", "LG PKG"))
                      .and(l.quantity.between(20, 30))
                      .and(p.size.between(1, 15));
              return small.or(medium).or(large);
            })
        .withColumn((l, p) -> revenue(l))
        .agg((l, p, revenue) -> DeliveredRevenueFrame.row().revenue(revenue.sum()));
  }
}
