package dev.typeframe.usage.testing;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.Change;
import dev.typeframe.ChangeKind;
import dev.typeframe.DataFrame;
import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.Schema;
import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.testing.StreamOutput;
import dev.typeframe.flink.testing.TestStream;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Sessions;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
class TestStreamTest {
  @Schema
  record Visit(String page, @EventTime(late = Late.DROP) Instant at) {}

  @Schema
  record Traffic(String page, long visits) {}

  private static final Instant NOON = Instant.parse("2026-05-01T12:00:00Z");
  private static final RowType NUMBERS = RowType.of().with("id", DataType.LONG);
  private static final RowType TIMED = NUMBERS.with("at", DataType.INSTANT);

  static List<FlinkSession> routes() {
    return List.of(Sessions.local(), Sessions.table());
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("routes")
  void aWindowComesOutWithItsWatermark(FlinkSession flink) {
    TestStream<Visit, VisitFrame> visits = TestStream.of(flink, VisitFrame.SCHEMA);
    TrafficFrame perMinute =
        visits
            .frame()
            .tumble(v -> v.at, Duration.ofMinutes(1))
            .groupBy(v -> v.page)
            .agg((window, page, v) -> TrafficFrame.row().page(page).visits(count()));

    try (StreamOutput<Traffic> output = StreamOutput.of(perMinute)) {
      visits.add(new Visit("home", NOON), new Visit("home", NOON.plusSeconds(30)));
      visits.advanceWatermarkTo(NOON.plusSeconds(59));
      assertThat(output.takeRows()).isEmpty();

      visits.advanceWatermarkTo(NOON.plusSeconds(60));
      assertThat(output.takeRows()).containsExactly(new Traffic("home", 2));

      visits.add(new Visit("late", NOON)).advanceWatermarkTo(NOON.plusSeconds(600));
      assertThat(output.takeRows()).isEmpty();
    }
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("routes")
  void eachStepGivesItsOwnChangesAfterBoundedInputIsRead(FlinkSession flink) {
    TestStream<Row, DataFrame> ids = TestStream.of(flink, NUMBERS).add(Row.of(4999L));
    DataFrame counts = ids.frame().join(flink.range(5000), "id").groupBy("id").agg(count());

    try (StreamOutput<Row> output = StreamOutput.of(counts)) {
      assertThat(output.takeChanges())
          .containsExactly(new Change<>(ChangeKind.INSERT, Row.of(4999L, 1L)));
      for (long seen = 1; seen < 20; seen++) {
        ids.add(Row.of(4999L), Row.of(-1L));
        assertThat(output.takeChanges().stream().map(Change::row).toList())
            .containsExactly(Row.of(4999L, seen), Row.of(4999L, seen + 1))
            .inOrder();
      }
      assertThrows(PlanException.class, output::takeRows);
    }
  }

  @Test
  void aWindowWaitsForEveryStream() {
    TestStream<Row, DataFrame> first = TestStream.of(Sessions.local(), TIMED, "at");
    TestStream<Row, DataFrame> second = TestStream.of(Sessions.local(), TIMED, "at");
    DataFrame counts =
        first
            .frame()
            .withEventTime("at", Late.DROP)
            .unionAll(second.frame().withEventTime("at", Late.DROP))
            .tumble("at", Duration.ofMinutes(1))
            .groupBy("window_start", "window_end")
            .agg(count().as("rows"))
            .select("rows");

    try (StreamOutput<Row> output = StreamOutput.of(counts)) {
      first.add(Row.of(1L, NOON)).advanceWatermarkTo(Instant.MAX);
      second.addAll(Collections.nCopies(50_000, Row.of(2L, NOON)));
      assertThat(output.takeRows()).isEmpty();

      second.advanceWatermarkTo(NOON.plusSeconds(60));
      assertThat(output.takeRows()).containsExactly(Row.of(50_001L));
    }
  }

  @Test
  @SuppressWarnings("try") // Only its job matters.
  void aStepThrowsWhatTheJobFailsWith() {
    TestStream<Row, DataFrame> ids = TestStream.of(Sessions.local(), NUMBERS);

    try (StreamOutput<Row> output = StreamOutput.of(ids.frame().select(col("id").plus(1)))) {
      assertThrows(DataException.class, () -> ids.add(Row.of(Long.MAX_VALUE)));
    }
  }

  @Test
  void refusesWhatWouldDependOnTiming() {
    FlinkSession flink = Sessions.local();
    TestStream<Row, DataFrame> ids = TestStream.of(flink, NUMBERS);
    TestStream<Row, DataFrame> timed = TestStream.of(flink, TIMED, "at").advanceWatermarkTo(NOON);
    DataFrame answered = ids.frame().mapAsync(NUMBERS, CompletableFuture::completedFuture);

    refused("asynchronous", () -> StreamOutput.of(answered));
    refused("made of a TestStream", () -> StreamOutput.of(flink.range(1)));
    refused("only to StreamOutput", () -> ids.frame().take(1));
    refused("no event time", () -> ids.advanceWatermarkTo(NOON));
    refused("cannot go back", () -> timed.advanceWatermarkTo(Instant.EPOCH));
    refused("but 'id' is", () -> TestStream.of(flink, TIMED, "id"));
  }

  @Test
  void refusesASessionThatIsNotLocal() {
    try (FlinkSession flink = FlinkSession.of(new StreamExecutionEnvironment())) {
      refused("FlinkSession.local()", () -> StreamOutput.of(TestStream.of(flink, NUMBERS).frame()));
    }
  }

  private static void refused(String reason, Runnable action) {
    assertThat(assertThrows(PlanException.class, action::run)).hasMessageThat().contains(reason);
  }
}
