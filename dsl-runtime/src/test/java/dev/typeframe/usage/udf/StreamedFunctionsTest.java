package dev.typeframe.usage.udf;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.Change;
import dev.typeframe.CloseableIterator;
import dev.typeframe.DataFrame;
import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.Schema;
import dev.typeframe.Udf;
import dev.typeframe.ValueType;
import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.internal.stream.Feed;
import dev.typeframe.function.RowFunction;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Sessions;
import dev.typeframe.usage.streaming.Streams;
import dev.typeframe.usage.udf.Records.Tally;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
final class StreamedFunctionsTest {
  private static final Duration TEN_SECONDS = Duration.ofSeconds(10);
  private static final RowType WORDS = RowType.of(new Field("word", DataType.STRING));
  private static final AtomicLong TICKETS = new AtomicLong();

  @Schema
  record Sale(long amount, @EventTime(delay = "0s", late = Late.DROP) Instant at) {}

  @Schema
  record Patient(long amount, @EventTime(delay = "1min", late = Late.DROP) Instant at) {}

  private final FlinkSession flink = Streams.session(2);

  private static SaleFrame sales(FlinkSession session, int... seconds) {
    return session.fromRecords(
        SaleFrame.SCHEMA,
        Arrays.stream(seconds).mapToObj(at -> new Sale(1, Instant.ofEpochSecond(at))).toList());
  }

  private static SaleFrame perWindow(SaleFrame sales) {
    return sales
        .tumble(s -> s.at, TEN_SECONDS)
        .agg((window, s) -> SaleFrame.row().amount(s.amount.sum()).at(window.time));
  }

  private static List<Long> amounts(SaleFrame sales) {
    return sales.collect().stream().map(Sale::amount).toList();
  }

  @Test
  void eventTimeSurvivesALambda() {
    for (FlinkSession session : List.of(Sessions.local(), flink)) {
      SaleFrame sales = sales(session, 1, 2);

      assertThat(amounts(perWindow(sales.map(s -> new Sale(1, s.at()))))).containsExactly(2L);
      assertThat(
              sales
                  .dynamic()
                  .map(row -> row)
                  .tumble("at", TEN_SECONDS)
                  .groupBy("window_end")
                  .agg(count())
                  .select("count()")
                  .collect())
          .containsExactly(Row.of(2L));
    }
  }

  @Test
  void watermarksCarryOnIfTheTimeIsKeptAndAreMadeAnewIfNot() {
    PatientFrame patient =
        flink.fromRecords(
            PatientFrame.SCHEMA,
            Stream.of(1, 20, 2).map(at -> new Patient(1, Instant.ofEpochSecond(at))).toList());

    assertThat(amounts(perWindow(patient.map(SaleFrame.SCHEMA, p -> new Sale(1, p.at())))))
        .containsExactly(2L, 1L);
    assertThat(
            amounts(
                perWindow(
                    sales(flink, 101, 120, 130).map(s -> new Sale(1, s.at().minusSeconds(100))))))
        .containsExactly(1L, 1L, 1L);
  }

  @Test
  void aWindowClosesAfterALambdaWhileTheStreamRuns() {
    Feed feed = Feed.unbounded(SaleFrame.SCHEMA.rowType(), 1);
    IntStream.of(1, 2, 15).forEach(at -> feed.send(0, 1L, Instant.ofEpochSecond(at)));
    SaleFrame doubled = feed.frame(flink).as(SaleFrame.SCHEMA).map(s -> new Sale(2, s.at()));

    assertThat(perWindow(doubled).take(1).get(0).amount()).isEqualTo(4);
  }

  @Test
  void afterAWindowTheTimeMustStayIfALaterStepGoesByIt() {
    SaleFrame windowed = perWindow(sales(flink, 1, 2, 11));
    SaleFrame moved = windowed.map(s -> new Sale(s.amount(), s.at().minusSeconds(60)));

    assertThat(amounts(perWindow(windowed.map(s -> new Sale(s.amount() * 5, s.at())))))
        .containsExactly(10L, 5L);
    assertThat(amounts(moved)).containsExactly(2L, 1L);
    assertThat(assertThrows(DataException.class, perWindow(moved)::collect))
        .hasMessageThat()
        .containsMatch("map \\(at .*\\) changed the event time 'at'");
  }

  @Test
  void anUpdateTakesBackWhatTheLambdaGave() {
    var ticket = Udf.scalar(ValueType.LONG, ValueType.LONG, total -> TICKETS.incrementAndGet());
    Feed feed = Feed.unbounded(WORDS, 1);
    DataFrame stamped =
        feed.frame(flink)
            .groupBy("word")
            .agg(count().as("total"))
            .as(TallyFrame.SCHEMA)
            .flatMap(
                TallyFrame.SCHEMA,
                t ->
                    Collections.nCopies(
                        2, new Tally(t.word() + TICKETS.incrementAndGet(), t.total())))
            .dynamic()
            .withColumn("ticket", ticket.call(col("total")));

    List<Row> present = new ArrayList<>();
    try (CloseableIterator<Change<Row>> changes = stamped.changelog()) {
      for (long total = 1; total <= 3; total++) {
        feed.send(0, "a");
        for (int entries = total == 1 ? 2 : 4; entries > 0; entries--) {
          Change<Row> change = changes.next();
          assertThat(
                  change.kind().adds() ? present.add(change.row()) : present.remove(change.row()))
              .isTrue();
        }
        assertThat(present.stream().map(row -> row.get("total")).toList())
            .containsExactly(total, total);
      }
    }
  }

  @Test
  void anAggregateOfYourOwnFollowsUpdates() {
    var product = Udf.reduce(ValueType.LONG, (a, b) -> a * b);
    Feed feed = Feed.unbounded(WORDS, 1);
    DataFrame products =
        feed.frame(flink).groupBy("word").agg(count().as("total")).agg(product.call(col("total")));
    Stream.of("a", "a", "b", "b").forEach(word -> feed.send(0, word));

    try (CloseableIterator<Change<Row>> changes = products.changelog()) {
      assertThat(Stream.generate(changes::next).anyMatch(c -> c.row().equals(Row.of(4L)))).isTrue();
      feed.send(0, "a");
      Stream<Row> added =
          Stream.generate(changes::next).filter(c -> c.kind().adds()).map(Change::row);
      assertThat(added.filter(row -> !row.equals(Row.of(2L))).findFirst()).hasValue(Row.of(6L));
    }
  }

  @Test
  void onlyADeterministicFunctionGoesWithoutState() {
    DataFrame counts =
        Feed.unbounded(WORDS, 1).frame(flink).groupBy("word").agg(count().as("total"));
    var less = Udf.scalar(ValueType.LONG, ValueType.LONG, ValueType.BOOLEAN, (a, b) -> a < b);
    DataFrame ids = flink.range(3);

    assertThat(counts.map(row -> row).explain()).contains("remembered");
    assertThat(counts.map(RowFunction.deterministic(row -> row)).explain())
        .doesNotContain("remembered");
    assertThat(
            assertThrows(
                PlanException.class,
                () -> counts.join(ids, less.call(col("id"), col("total"))).explain()))
        .hasMessageThat()
        .contains("Declare its functions deterministic");
    assertThat(counts.join(ids, less.deterministic().call(col("id"), col("total"))).explain())
        .contains("Join");
  }
}
