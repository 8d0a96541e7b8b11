package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The parts that make up a notable share of German suppliers' stock. */
final class Q11ImportantStock {
  @Schema
  record Stock(long partKey, @Decimal(precision = 38, scale = 2) BigDecimal worth) {}

  @Schema
  record TotalStock(@Nullable @Decimal(precision = 38, scale = 2) BigDecimal worth) {}

  private Q11ImportantStock() {}

  static StockFrame of(TpchFrames tpch) {
    StockFrame stock =
        tpch.nations()
            .filter(n -> n.name.eq("GERMANY"))
            .join(tpch.suppliers(), (n, s) -> n.nationKey.eq(s.nationKey))
            .join(tpch.partSupplies(), (n, s, ps) -> s.supplierKey.eq(ps.supplierKey))
            .groupBy((n, s, ps) -> ps.partKey)
            .agg(
                (part, n, s, ps) ->
                    StockFrame.row().partKey(part).worth(ps.cost.times(ps.available).sum()));
    TotalStockFrame total = stock.agg(s -> TotalStockFrame.row().worth(s.worth.sum()));
    return stock
        .join(total, (s, all) -> s.worth.gt(all.worth.times(0.0001)))
        .select((s, all) -> s)
        .sort(s -> s.worth.desc(), s -> s.partKey);
  }
}
