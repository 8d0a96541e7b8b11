package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.count;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Well-off customers who have never ordered, by the country code of their phone. */
final class Q22SalesOpportunity {
  @Schema
  record AverageBalance(@Nullable @Decimal(precision = 38, scale = 8) BigDecimal balance) {}

  @Schema
  record Opportunity(
      String countryCode, long customers, @Decimal(precision = 38, scale = 2) BigDecimal balance) {}

  private Q22SalesOpportunity() {}

  static OpportunityFrame of(TpchFrames tpch) {
    CustomerFrame candidates =
        tpch.customers().filter(c -> c.phone.left(2).in("13", "31", "23", "29", "30", "18", "17"));
    AverageBalanceFrame average =
        candidates
            .filter(c -> c.balance.gt(0))
            .agg(c -> AverageBalanceFrame.row().balance(c.balance.avg()));
    return candidates
        .join(average, (c, a) -> c.balance.gt(a.balance))
        .antiJoin(tpch.orders(), (c, a, o) -> c.customerKey.eq(o.customerKey))
        .groupBy((c, a) -> c.phone.left(2))
        .agg(
            (code, c, a) ->
                OpportunityFrame.row()
                    .countryCode(code)
                    .customers(count())
                    .balance(c.balance.sum()))
        .sort(o -> o.countryCode);
  }
}
