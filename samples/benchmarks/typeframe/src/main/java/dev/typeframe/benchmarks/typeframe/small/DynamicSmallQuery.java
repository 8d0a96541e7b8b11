package dev.typeframe.benchmarks.typeframe.small;

import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;

import dev.typeframe.DataFrame;
import dev.typeframe.benchmarks.data.SmallTables;
import dev.typeframe.benchmarks.typeframe.input.FileFrames;
import dev.typeframe.types.Row;
import java.util.List;

/** Revenue by country from the sales above a threshold, in the dynamic API. */
public final class DynamicSmallQuery {
  private static final Row.Layout SALE = Row.named("id", "buyer", "amount");
  private static final Row.Layout BUYER = Row.named("id", "country");
  private static final List<Row> SALES =
      SmallTables.sales().stream()
          .map(row -> SALE.of(row.id(), row.buyer(), row.amount()))
          .toList();
  private static final List<Row> BUYERS =
      SmallTables.buyers().stream().map(row -> BUYER.of(row.id(), row.country())).toList();

  private DynamicSmallQuery() {}

  public static DataFrame build(String query, FileFrames files, long threshold) {
    return query.equals("records")
        ? revenue(files.flink().fromRows(SALES), files.flink().fromRows(BUYERS), threshold)
        : revenue(files.read("sales"), files.read("buyers"), threshold);
  }

  private static DataFrame revenue(DataFrame sales, DataFrame buyers, long threshold) {
    return sales
        .filter(col("amount").gt(threshold))
        .join(buyers.rename("id", "buyer"), "buyer")
        .groupBy("country")
        .agg(col("amount").sum().as("total"), count().as("sales"));
  }
}
