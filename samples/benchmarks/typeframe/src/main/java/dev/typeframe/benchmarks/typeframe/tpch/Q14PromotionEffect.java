package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.when;
import static dev.typeframe.benchmarks.typeframe.tpch.Prices.revenue;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The percentage of a month's revenue that came from promoted parts. */
final class Q14PromotionEffect {
  @Schema
  record Promotion(@Nullable @Decimal(precision = 38, scale = 10) BigDecimal percent) {}

  private Q14PromotionEffect() {}

  static PromotionFrame of(TpchFrames tpch) {
    return tpch.lineItems()
        .filter(l -> l.shipDate.between(LocalDate.of(1995, 9, 1), LocalDate.of(1995, 9, 30)))
        .join(tpch.parts(), (l, p) -> l.partKey.eq(p.partKey))
        .withColumn((l, p) -> revenue(l))
        .agg(
            (l, p, revenue) ->
                PromotionFrame.row()
                    .percent(
                        when(p.type.startsWith("PROMO"), revenue)
                            .otherwise(0)
                            .sum()
                            .times(100)
                            .dividedBy(revenue.sum())));
  }
}
