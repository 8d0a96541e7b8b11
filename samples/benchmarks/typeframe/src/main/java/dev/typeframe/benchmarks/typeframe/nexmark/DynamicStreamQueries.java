package dev.typeframe.benchmarks.typeframe.nexmark;

import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.lit;

import dev.typeframe.DataFrame;
import dev.typeframe.expr.Aliased;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The untuned set and the queries on latency, in the dynamic API. */
final class DynamicStreamQueries {
  private DynamicStreamQueries() {}

  static DataFrame untuned(String query, Market market) {
    if (query.equals("text-join")) {
      DataFrame persons = market.persons().dynamic().select(col("id").as("person"), col("name"));
      return market
          .auctions()
          .dynamic()
          .join(
              persons,
              col("itemName")
                  .eq(col("name"))
                  .and(col("seller").lt(col("person").plus(200)))
                  .and(col("seller").gt(col("person"))))
          .select("id", "person");
    }
    DataFrame bids = market.bids().dynamic();
    var total = col("price").sum().as("total");
    var euros = col("price").times(RowQueries.EUROS);
    return switch (query) {
      case "text-keys" -> bids.groupBy("url").agg(count(), col("price").max());
      case "composite-keys" ->
          bids.tumble("dateTime", Duration.ofSeconds(5))
              .groupBy(col("channel"), col("bidder").mod(100).as("part"), col("window_end"))
              .agg(count().as("bids"), total)
              .select("channel", "part", "bids", "total", "window_end");
      case "few-keys" -> bids.groupBy(col("price").mod(3).as("part")).agg(count(), total);
      case "many-keys" ->
          bids.groupBy(col("auction").times(100_000_000).plus(col("price")).as("offer"))
              .agg(count());
      case "wide-rows" ->
          bids.select("auction", "price", "extra")
              .withColumns(wideColumns())
              .topN(1, List.of(col("price").desc(), col("t0")), List.of("auction"))
              .drop("extra")
              .withColumn("place", lit(1L));
      case "decimals" ->
          bids.groupBy("bidder").agg(euros.sum().as("total"), euros.min().as("lowest"));
      default -> throw new IllegalArgumentException(query);
    };
  }

  /** Gives, for each result, the time of the row or watermark that caused it. */
  static DataFrame causes(String query, Market market) {
    DataFrame bids = market.bids().dynamic();
    return switch (query) {
      case "filter" -> bids.filter(col("price").gt(200)).select("dateTime");
      case "aggregate" -> bids.groupBy("bidder").agg(col("dateTime").max()).drop("bidder");
      case "latest" ->
          bids.topN(1, List.of(col("dateTime").desc()), List.of("auction")).select("dateTime");
      case "join" ->
          bids.join(
                  market.auctions().dynamic().select(col("id"), col("dateTime").as("opened")),
                  col("auction").mod(10).eq(col("id").mod(10)))
              .select(col("dateTime").greatest(col("opened")));
      case "window" ->
          bids.tumble("dateTime", Duration.ofMillis(100))
              .groupBy("bidder", "window_end")
              .agg(count())
              .select("window_end");
      default -> throw new IllegalArgumentException(query);
    };
  }

  private static List<Aliased<?, ?>> wideColumns() {
    List<Aliased<?, ?>> columns = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      columns.add(col("price").plus(i).as("n" + i));
      columns.add(col("extra").as("t" + i));
    }
    return columns;
  }
}
