package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** What a year's revenue would have gained without certain discounts. */
final class Q06RevenueChange {
  @Schema
  record RevenueChange(@Nullable @Decimal(precision = 38, scale = 4) BigDecimal gain) {}

  private Q06RevenueChange() {}

  static RevenueChangeFrame of(TpchFrames tpch) {
    return tpch.lineItems()
        .filter(l -> l.shipDate.between(LocalDate.of(1994, 1, 1), LocalDate.of(1994, 12, 31)))
        .filter(l -> l.discount.between(0.05, 0.07).and(l.quantity.lt(24)))
        .agg(l -> RevenueChangeFrame.row().gain(l.price.times(l.discount).sum()));
  }
}
