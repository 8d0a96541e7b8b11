package dev.typeframe.samples.streaming;

import static dev.typeframe.Functions.count;

import dev.typeframe.CloseableIterator;
import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.RecordTypes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Generates five seconds of orders, and prints each second's sales per shop as it closes. */
public final class LiveWindows {
  private static final int ORDERS_PER_SECOND = 100;
  private static final int SECONDS = 5;
  private static final Instant OPENING = Instant.parse("2026-01-01T09:00:00Z");
  private static final List<String> SHOPS = List.of("Bergen", "Oslo");

  @Schema
  record Order(
      String shop, long amount, @EventTime(delay = "300ms", late = Late.FAIL) Instant placedAt) {}

  @Schema
  record Sales(Instant start, String shop, long orders, long total) {}

  private LiveWindows() {}

  /** Takes no arguments. */
  public static void main(String[] args) {
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
    env.setParallelism(1);
    try (FlinkSession flink = FlinkSession.of(env)) {
      OrderFrame orders = flink.fromDataStream(OrderFrame.SCHEMA, orders(env));
      SalesFrame sales =
          orders
              .tumble(o -> o.placedAt, Duration.ofSeconds(1))
              .groupBy(o -> o.shop)
              .agg(
                  (window, shop, o) ->
                      SalesFrame.row()
                          .start(window.start)
                          .shop(shop)
                          .orders(count())
                          .total(o.amount.sum()));
      try (CloseableIterator<Sales> rows = sales.iterRows()) {
        rows.forEachRemaining(System.out::println);
      }
    }
  }

  private static DataStream<Order> orders(StreamExecutionEnvironment env) {
    DataGeneratorSource<Order> source =
        new DataGeneratorSource<>(
            LiveWindows::order,
            SECONDS * ORDERS_PER_SECOND,
            RateLimiterStrategy.perSecond(ORDERS_PER_SECOND),
            RecordTypes.of(OrderFrame.SCHEMA));
    return env.fromSource(source, WatermarkStrategy.noWatermarks(), "orders");
  }

  /** Each run of thirty orders comes last to first, so they are out of order by up to 290 ms. */
  private static Order order(long arrival) {
    long last = Math.min(arrival / 30 * 30 + 29, SECONDS * ORDERS_PER_SECOND - 1);
    long number = last - arrival % 30;
    return new Order(
        SHOPS.get(number % 3 == 0 ? 0 : 1),
        10 + number * 7 % 40,
        OPENING.plusMillis(number * 1000 / ORDERS_PER_SECOND));
  }
}
