package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.benchmarks.typeframe.tpch.Prices.revenue;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The suppliers with the highest revenue in one quarter. */
final class Q15TopSupplier {
  @Schema
  record SupplierRevenue(
      long supplierKey, @Decimal(precision = 38, scale = 4) BigDecimal revenue) {}

  @Schema
  record HighestRevenue(@Nullable @Decimal(precision = 38, scale = 4) BigDecimal highest) {}

  @Schema
  record TopSupplier(
      long supplierKey,
      String name,
      String address,
      String phone,
      @Decimal(precision = 38, scale = 4) BigDecimal revenue) {}

  private Q15TopSupplier() {}

  static TopSupplierFrame of(TpchFrames tpch) {
    SupplierRevenueFrame revenues =
        tpch.lineItems()
            .filter(l -> l.shipDate.between(LocalDate.of(1996, 1, 1), LocalDate.of(1996, 3, 31)))
            .groupBy(l -> l.supplierKey)
            .agg(
                (supplier, l) ->
                    SupplierRevenueFrame.row().supplierKey(supplier).revenue(revenue(l).sum()));
    HighestRevenueFrame best =
        revenues.agg(r -> HighestRevenueFrame.row().highest(r.revenue.max()));
    return tpch.suppliers()
        .join(revenues, (s, r) -> s.supplierKey.eq(r.supplierKey))
        .join(best, (s, r, b) -> r.revenue.eq(b.highest))
        .select(
            (s, r, b) ->
                TopSupplierFrame.row()
                    .supplierKey(s.supplierKey)
                    .name(s.name)
                    .address(s.address)
                    .phone(s.phone)
                    .revenue(r.revenue))
        .sort(t -> t.supplierKey);
  }
}
