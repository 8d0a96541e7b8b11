package dev.typeframe.benchmarks.typeframe.small;

import static dev.typeframe.Functions.count;

import dev.typeframe.Schema;
import dev.typeframe.benchmarks.data.SmallTables;
import dev.typeframe.benchmarks.typeframe.input.FileFrames;
import dev.typeframe.typed.Frame;
import java.util.List;

/** Revenue by country from the sales above a threshold, in the typed API. */
public final class TypedSmallQuery {
  @Schema
  record Sale(long id, long buyer, long amount) {}

  @Schema
  record Buyer(long id, String country) {}

  @Schema
  record Revenue(String country, long total, long sales) {}

  private static final List<Sale> SALES =
      SmallTables.sales().stream()
          .map(row -> new Sale(row.id(), row.buyer(), row.amount()))
          .toList();
  private static final List<Buyer> BUYERS =
      SmallTables.buyers().stream().map(row -> new Buyer(row.id(), row.country())).toList();

  private TypedSmallQuery() {}

  public static Frame<?, ?, ?, ?, ?, ?> build(String query, FileFrames files, long threshold) {
    return query.equals("records")
        ? revenue(
            files.flink().fromRecords(SaleFrame.SCHEMA, SALES),
            files.flink().fromRecords(BuyerFrame.SCHEMA, BUYERS),
            threshold)
        : revenue(
            files.read(SaleFrame.SCHEMA, "sales"),
            files.read(BuyerFrame.SCHEMA, "buyers"),
            threshold);
  }

  private static RevenueFrame revenue(SaleFrame sales, BuyerFrame buyers, long threshold) {
    return sales
        .filter(s -> s.amount.gt(threshold))
        .join(buyers, (s, b) -> s.buyer.eq(b.id))
        .groupBy((s, b) -> b.country)
        .agg(
            (country, s, b) ->
                RevenueFrame.row().country(country).total(s.amount.sum()).sales(count()));
  }
}
