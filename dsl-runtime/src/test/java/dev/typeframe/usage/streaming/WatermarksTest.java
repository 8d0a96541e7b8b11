package dev.typeframe.usage.streaming;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.proctime;
import static dev.typeframe.usage.streaming.Streams.TIMES;
import static dev.typeframe.usage.streaming.Streams.countsPerWindow;
import static dev.typeframe.usage.streaming.Streams.second;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.CloseableIterator;
import dev.typeframe.DataFrame;
import dev.typeframe.Functions;
import dev.typeframe.JoinType;
import dev.typeframe.Late;
import dev.typeframe.error.DataException;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.internal.stream.Feed;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Sessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
final class WatermarksTest {
  private static final Duration SOON = Duration.ofMillis(200);

  private final FlinkSession flink = Streams.session(2);

  private static DataFrame outOfOrder(FlinkSession session, Late late) {
    return session
        .fromRows(TIMES, Stream.of(1, 20, 2).map(time -> Row.of(second(time))).toList())
        .withEventTime("at", Duration.ZERO, late);
  }

  @Test
  void aLateRowIsDroppedFailsOrGetsAFrameOfItsOwn() {
    List<Row> onTime = List.of(Row.of(second(0), 1L), Row.of(second(20), 1L));
    DataFrame separate = outOfOrder(flink, Late.SEPARATE);
    DataFrame counts = countsPerWindow(separate);

    assertThat(countsPerWindow(outOfOrder(Sessions.local(), Late.FAIL)).collect())
        .containsExactly(Row.of(second(0), 2L), Row.of(second(20), 1L));
    assertThat(countsPerWindow(outOfOrder(flink, Late.DROP)).collect())
        .containsExactlyElementsIn(onTime);
    assertThat(counts.collect()).containsExactlyElementsIn(onTime);
    assertThat(separate.lateRows(counts).collect()).containsExactly(Row.of(second(2)));
    assertThat(
            assertThrows(
                DataException.class, countsPerWindow(outOfOrder(flink, Late.FAIL))::collect))
        .hasMessageThat()
        .containsMatch("at=1970-01-01T00:00:02Z.* too late by 'at' for tumble \\(at Streams.java");
  }

  @Test
  void windowedRowsPlusLateRowsAreTheInput() {
    RowType events = TIMES.with("id", DataType.LONG);
    Random random = new Random(1);
    List<Feed> feeds = List.of(Feed.bounded(events, 2), Feed.bounded(events, 2));
    for (long id = 0; id < 500; id++) {
      Instant at = second(id - random.nextInt(random.nextInt(30) + 1));
      feeds.get(random.nextInt(2)).send(random.nextInt(2), at, id);
    }
    DataFrame input =
        feeds.stream()
            .map(
                feed -> feed.frame(flink).withEventTime("at", Duration.ofSeconds(3), Late.SEPARATE))
            .reduce(DataFrame::unionAll)
            .orElseThrow();
    DataFrame windowed =
        input
            .tumble("at", Duration.ofSeconds(5))
            .groupBy("window_end")
            .agg(col("id").collect().as("id"))
            .explodeNonEmpty(col("id"));
    DataFrame late = input.lateRows(windowed).select("id");
    List<Row> all = LongStream.range(0, 500).mapToObj(id -> Row.of(id)).toList();

    List<Row> inTwoJobs = new ArrayList<>(late.collect());
    assertThat(inTwoJobs).isNotEmpty();
    inTwoJobs.addAll(windowed.select("id").collect());
    assertThat(inTwoJobs).containsExactlyElementsIn(all);
    assertThat(windowed.select("id").unionAll(late).collect()).containsExactlyElementsIn(all);
  }

  @Test
  void noRowIsLateBecauseOfTheFileThatItIsIn(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a.csv"), "at\n" + second(1) + "\n" + second(25));
    Files.writeString(folder.resolve("b.csv"), "at\n" + second(2));
    DataFrame times = flink.readCsv(TIMES, folder).withEventTime("at", Duration.ZERO, Late.FAIL);

    assertThat(countsPerWindow(times).collect())
        .containsExactly(Row.of(second(0), 2L), Row.of(second(20), 1L));
  }

  @Test
  void idleAndEndedPartitionsNeitherHoldWindowsBackNorLoseRows() {
    Feed feed = Feed.unbounded(TIMES, 3);
    DataFrame times = feed.frame(flink).withEventTime("at", Duration.ZERO, Late.SEPARATE, SOON);
    DataFrame counts = countsPerWindow(times);
    DataFrame late = times.lateRows(counts).withColumn("rows", Functions.lit(-1L));
    feed.send(0, second(1));
    feed.send(0, second(15));
    feed.end(2);

    try (CloseableIterator<Row> rows = counts.unionAll(late).iterRows()) {
      assertThat(rows.next()).isEqualTo(Row.of(second(0), 1L));
      feed.send(1, second(3));
      assertThat(rows.next()).isEqualTo(Row.of(second(3), -1L));
      feed.send(1, second(16));
      feed.send(1, second(21));
      assertThat(rows.next()).isEqualTo(Row.of(second(10), 2L));
    }
  }

  @Test
  void aSilentSideDoesNotHoldAJoinBack() {
    Feed orders = Feed.unbounded(TIMES, 2);
    DataFrame payments =
        Feed.unbounded(RowType.of(new Field("paid", DataType.INSTANT)), 1)
            .frame(flink)
            .withEventTime("paid", Duration.ZERO, Late.FAIL, SOON);
    DataFrame unpaid =
        orders
            .frame(flink)
            .withEventTime("at", Duration.ZERO, Late.FAIL, SOON)
            .join(
                payments,
                JoinType.LEFT,
                col("paid").between(col("at"), col("at").plus(Duration.ofSeconds(5))));
    Stream.of(1, 2, 30).forEach(time -> orders.send(0, second(time)));

    assertThat(countsPerWindow(unpaid).take(1)).containsExactly(Row.of(second(0), 2L));
  }

  @Test
  void windowsByTheClockCloseWithoutFurtherRows() {
    Feed feed = Feed.unbounded(TIMES, 2);
    feed.send(0, second(1));
    DataFrame counts =
        feed.frame(flink)
            .tumble(proctime(), Duration.ofMillis(50))
            .groupBy("window_end")
            .agg(count().as("rows"));

    assertThat(counts.select("rows").take(1)).containsExactly(Row.of(1L));
  }
}
