package dev.typeframe.usage.time;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;

import dev.typeframe.Change;
import dev.typeframe.CloseableIterator;
import dev.typeframe.DataFrame;
import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.PrimaryKey;
import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.types.Row;
import dev.typeframe.usage.Sessions;
import dev.typeframe.usage.streaming.Streams;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The examples of docs/time.md. */
@Timeout(120)
class TimeManualTest {
  @Schema
  record Order(
      long id,
      long customerId,
      String currency,
      long amount,
      @EventTime(delay = "5s", late = Late.SEPARATE) Instant placedAt) {}

  @Schema
  record Spend(Instant start, long customer, long total) {}

  @Schema
  record Minute(@EventTime Instant time, long orders) {}

  @Schema
  record Rate(
      @PrimaryKey String currency, long cents, @EventTime(late = Late.FAIL) Instant since) {}

  @Schema
  record Payment(long orderId, @EventTime(late = Late.DROP) Instant paidAt) {}

  private static final Order LATE = new Order(5, 7, "EUR", 50, second(55));
  private static final List<Order> ORDERS =
      List.of(
          new Order(1, 7, "EUR", 10, second(10)),
          new Order(2, 7, "EUR", 20, second(62)),
          new Order(3, 7, "EUR", 30, second(58)),
          new Order(4, 7, "EUR", 40, second(70)),
          LATE);

  private final FlinkSession flink = Sessions.local();
  private final OrderFrame orders = flink.fromRecords(OrderFrame.SCHEMA, ORDERS);

  private static Instant second(long second) {
    return Instant.ofEpochSecond(second);
  }

  private static SpendFrame spend(OrderFrame orders) {
    SpendFrame spend =
        orders
            .tumble(o -> o.placedAt, Duration.ofMinutes(1))
            .groupBy(o -> o.customerId)
            .agg(
                (window, customer, o) ->
                    SpendFrame.row().start(window.start).customer(customer).total(o.amount.sum()));
    return spend;
  }

  @Test
  void noRowIsLateInBatchMode() {
    assertThat(spend(orders).collect())
        .containsExactly(new Spend(second(0), 7, 90), new Spend(second(60), 7, 60));
    assertThat(orders.lateRows(spend(orders)).collect()).isEmpty();
  }

  @Test
  void aRowIsLateOnceItsWindowHasClosed() {
    OrderFrame orders = Streams.session(1).fromRecords(OrderFrame.SCHEMA, ORDERS);
    SpendFrame spend = spend(orders);

    OrderFrame late = orders.lateRows(spend);

    assertThat(late.collect()).containsExactly(LATE);
    assertThat(spend.collect())
        .containsExactly(new Spend(second(0), 7, 40), new Spend(second(60), 7, 60));
  }

  @Test
  void dynamicWindows() {
    DataFrame frame = orders.dynamic();

    DataFrame counts =
        frame
            .withEventTime("placedAt", Duration.ofSeconds(5), Late.DROP)
            .tumble("placedAt", Duration.ofMinutes(1))
            .groupBy("window_start", "window_end", "customerId")
            .agg(col("amount").sum().as("total"));

    assertThat(counts.select("total").collect()).containsExactly(Row.of(90L), Row.of(60L));
  }

  @Test
  void aWindowOverAWindow() {
    MinuteFrame busiest =
        orders
            .tumble(o -> o.placedAt, Duration.ofMinutes(1))
            .agg((window, o) -> MinuteFrame.row().time(window.time).orders(count()))
            .tumble(m -> m.time, Duration.ofHours(1))
            .topN(1, m -> m.orders.desc())
            .select((hour, m) -> m);

    assertThat(busiest.collect()).containsExactly(new Minute(second(60).minusMillis(1), 3));
  }

  @Test
  void joinsInTime() {
    RateFrame rates =
        flink.fromRecords(
            RateFrame.SCHEMA,
            List.of(new Rate("EUR", 110, second(0)), new Rate("EUR", 120, second(62))));
    PaymentFrame payments =
        flink.fromRecords(
            PaymentFrame.SCHEMA, List.of(new Payment(1, second(20)), new Payment(2, second(9000))));

    OrderFrame paid =
        orders
            .join(
                payments,
                (o, p) ->
                    o.id
                        .eq(p.orderId)
                        .and(p.paidAt.between(o.placedAt, o.placedAt.plus(Duration.ofHours(1)))))
            .select((o, p) -> o);
    OrderFrame inCents =
        orders
            .joinAsOf(rates, o -> o.placedAt, (o, r) -> o.currency.eq(r.currency))
            .select((o, r) -> o.withAmount(o.amount.times(r.cents)));

    assertThat(paid.collect()).containsExactly(ORDERS.get(0));
    assertThat(inCents.collect().stream().map(Order::amount).toList())
        .containsExactly(1100L, 2400L, 3300L, 4800L, 5500L);
  }

  @Test
  void updates() {
    DataFrame words = Streams.session(1).fromColumns(Map.of("word", List.of("a", "a", "b")));
    List<String> seen = new ArrayList<>();

    DataFrame counts = words.groupBy("word").agg(count()).withTimeToLive(Duration.ofDays(1));
    try (CloseableIterator<Change<Row>> changes = counts.changelog()) {
      changes.forEachRemaining(change -> seen.add(change.toString()));
    }

    assertThat(seen.stream().map(change -> change.substring(0, 2)).toList())
        .containsExactly("+I", "-U", "+U", "+I");
    assertThat(counts.collect()).containsExactly(Row.of("a", 2L), Row.of("b", 1L));
  }
}
