package dev.typeframe.usage.bridges;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.Decimal;
import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.PrimaryKey;
import dev.typeframe.Schema;
import dev.typeframe.error.PlanException;
import dev.typeframe.flink.RecordTypes;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** The environments and records of the programs in these tests. */
final class Programs {
  private Programs() {}

  @Schema
  record Sale(
      String shop, long amount, @EventTime(delay = "5s", late = Late.DROP) Instant soldAt) {}

  @Schema
  record Total(String shop, long total) {}

  @Schema
  record Stock(@PrimaryKey int id, String shop, long amount) {}

  enum Size {
    SMALL,
    LARGE
  }

  @Schema
  record Item(String name, @Nullable Size size) {}

  @Schema
  record Basket(
      int id,
      boolean paid,
      byte tiny,
      float rough,
      double fine,
      char letter,
      @Nullable String note,
      @Decimal(precision = 30, scale = 2) BigDecimal price,
      LocalDate day,
      LocalTime time,
      LocalDateTime local,
      Instant at,
      Duration length,
      UUID uuid,
      List<String> tags,
      List<@Nullable Item> items,
      Map<String, List<Integer>> marks) {}

  static Basket basket(int id) {
    return new Basket(
        id,
        id % 2 == 0,
        Byte.MIN_VALUE,
        0.1f,
        Double.NaN,
        'é',
        id % 2 == 0 ? null : "naïve 😀",
        new BigDecimal("-1234567890123456789012345678.90"),
        LocalDate.of(1, 1, 1),
        LocalTime.parse("23:59:59.999"),
        LocalDateTime.parse("9999-12-31T23:59:59.999999999"),
        Instant.parse("1969-12-31T23:59:59.123456789Z"),
        Duration.ofMillis(-1),
        new UUID(-1, id),
        List.of("a"),
        Arrays.asList(new Item("hat", Size.LARGE), null, new Item("", null)),
        Map.of("x", List.of(1, 2)));
  }

  static Sale sale(String shop, long amount, int second) {
    return new Sale(shop, amount, Instant.ofEpochSecond(second));
  }

  static TotalFrame totals(SaleFrame sales) {
    return sales
        .groupBy(s -> s.shop)
        .agg((shop, s) -> TotalFrame.row().shop(shop).total(s.amount.sum()));
  }

  static TotalFrame totalsPerTenSeconds(SaleFrame sales) {
    return sales
        .tumble(s -> s.soldAt, Duration.ofSeconds(10))
        .groupBy(s -> s.shop)
        .agg((window, shop, s) -> TotalFrame.row().shop(shop).total(s.amount.sum()));
  }

  static StreamExecutionEnvironment streaming() {
    return environment(RuntimeExecutionMode.STREAMING);
  }

  /** Has two tasks per step, and refuses Kryo. */
  static StreamExecutionEnvironment environment(RuntimeExecutionMode mode) {
    return SharedCluster.environment(
        new Configuration()
            .set(CoreOptions.DEFAULT_PARALLELISM, 2)
            .set(PipelineOptions.GENERIC_TYPES, false)
            .set(ExecutionOptions.RUNTIME_MODE, mode));
  }

  static DataStream<Sale> sales(StreamExecutionEnvironment env, Sale... sales) {
    return env.fromData(List.of(sales), RecordTypes.of(SaleFrame.SCHEMA));
  }

  /** Runs all that is pending as one job, and returns the stream's elements. */
  static <T> List<T> run(DataStream<T> stream) throws Exception {
    var elements = stream.collectAsync();
    stream.getExecutionEnvironment().executeAsync();
    return rest(elements);
  }

  static <T> List<T> rest(Iterator<T> elements) {
    List<T> all = new ArrayList<>();
    elements.forEachRemaining(all::add);
    return all;
  }

  static String refusal(Runnable call) {
    return requireNonNull(assertThrows(PlanException.class, call::run).getMessage());
  }
}
