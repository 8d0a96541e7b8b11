package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The yearly revenue from orders of certain parts in unusually small quantities. */
final class Q17SmallQuantities {
  @Schema
  record UsualQuantity(long partKey, @Decimal(precision = 38, scale = 8) BigDecimal quantity) {}

  @Schema
  record YearlyRevenue(@Nullable @Decimal(precision = 38, scale = 8) BigDecimal revenue) {}

  private Q17SmallQuantities() {}

  static YearlyRevenueFrame of(TpchFrames tpch) {
    LineItemFrame items =
        tpch.lineItems()
            .join(tpch.parts(), (l, p) -> l.partKey.eq(p.partKey))
            .filter((l, p) -> p.brand.eq("Brand#23").and(p.container.eq("MED BOX")))
            .select((l, p) -> l);
    UsualQuantityFrame usual =
        items
            .groupBy(l -> l.partKey)
            .agg((part, l) -> UsualQuantityFrame.row().partKey(part).quantity(l.quantity.avg()));
    return items
        .join(usual, (l, u) -> l.partKey.eq(u.partKey))
        .filter((l, u) -> l.quantity.lt(u.quantity.times(0.2)))
        .agg((l, u) -> YearlyRevenueFrame.row().revenue(l.price.sum().dividedBy(7)));
  }
}
