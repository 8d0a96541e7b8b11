package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.keys;
import static dev.typeframe.benchmarks.typeframe.tpch.Prices.revenue;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;

/** Quantities and prices of all but the latest shipments, by return flag and status. */
final class Q01PricingSummary {
  @Schema
  record PricingSummary(
      String returnFlag,
      String status,
      @Decimal(precision = 38, scale = 2) BigDecimal quantity,
      @Decimal(precision = 38, scale = 2) BigDecimal basePrice,
      @Decimal(precision = 38, scale = 4) BigDecimal discountedPrice,
      @Decimal(precision = 38, scale = 6) BigDecimal charge,
      @Decimal(precision = 38, scale = 8) BigDecimal averageQuantity,
      @Decimal(precision = 38, scale = 8) BigDecimal averagePrice,
      @Decimal(precision = 38, scale = 8) BigDecimal averageDiscount,
      long items) {}

  private Q01PricingSummary() {}

  static PricingSummaryFrame of(TpchFrames tpch) {
    return tpch.lineItems()
        .filter(l -> l.shipDate.le(LocalDate.of(1998, 9, 2)))
        .groupBy(l -> keys(l.returnFlag, l.status))
        .agg(
            (key, l) ->
                PricingSummaryFrame.row()
                    .returnFlag(key.first)
                    .status(key.second)
                    .quantity(l.quantity.sum())
                    .basePrice(l.price.sum())
                    .discountedPrice(revenue(l).sum())
                    .charge(revenue(l).times(l.tax.plus(1)).sum())
                    .averageQuantity(l.quantity.avg())
                    .averagePrice(l.price.avg())
                    .averageDiscount(l.discount.avg())
                    .items(count()))
        .sort(s -> s.returnFlag, s -> s.status);
  }
}
