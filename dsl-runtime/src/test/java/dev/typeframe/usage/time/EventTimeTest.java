package dev.typeframe.usage.time;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.proctime;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.DataFrame;
import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.Schema;
import dev.typeframe.error.DataException;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Sessions;
import dev.typeframe.usage.streaming.Streams;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Where event time comes from, what keeps it, and that no zone or null spoils it. */
@Timeout(120)
class EventTimeTest {
  @Schema
  record Visit(long id, @EventTime(late = Late.FAIL, idleTimeout = "1min") Instant at) {}

  @Schema
  record Tally(Instant start, long rows) {}

  private static final Instant NEW_YEAR = Instant.parse("2024-01-01T00:00:00Z");
  private static final List<Visit> VISITS =
      List.of(new Visit(1, NEW_YEAR.plusSeconds(1)), new Visit(2, NEW_YEAR.plusSeconds(2)));

  @Test
  void survivesAProjectionAndAJoinWithATimeBound() {
    VisitFrame visits = Streams.session(2).fromRecords(VisitFrame.SCHEMA, VISITS);
    VisitFrame mapped = visits.select(v -> v.withId(v.id.times(2)));
    VisitFrame joined =
        visits
            .join(visits, (a, b) -> a.id.eq(b.id).and(b.at.between(a.at, a.at.plus(ofSeconds(5)))))
            .select((a, b) -> a);

    assertThat(tally(mapped, ofSeconds(10)).unionAll(tally(joined, ofSeconds(10))).collect())
        .containsExactly(new Tally(NEW_YEAR, 2), new Tally(NEW_YEAR, 2));
  }

  @Test
  void aNewValueGetsWatermarksOfItsOwn() {
    VisitFrame visits = Streams.session(1).fromRecords(VisitFrame.SCHEMA, VISITS);
    VisitFrame earlier = visits.select(v -> v.withAt(v.at.minus(Duration.ofHours(1))));

    assertThat(tally(earlier, ofSeconds(1)).collect())
        .containsExactly(
            new Tally(NEW_YEAR.minusSeconds(3599), 1), new Tally(NEW_YEAR.minusSeconds(3598), 1));
    assertThat(earlier.explain()).contains("idle after PT1M");
  }

  @Test
  void aNullTimeNamesTheColumnAndTheRow() {
    RowType columns = RowType.of().with("id", DataType.LONG).with("at", DataType.INSTANT.orNull());
    List<Row> rows = List.of(Row.of(41L, NEW_YEAR), Row.of(42L, null), Row.of(43L, NEW_YEAR));
    DataFrame direct = Sessions.local().fromRows(columns, rows);
    List<DataFrame> frames =
        List.of(
            direct.tumble("at", ofSeconds(10)),
            direct.session("at", ofSeconds(10)),
            direct.as(VisitFrame.SCHEMA).dynamic(),
            Sessions.table().fromRows(columns, rows).tumble("at", ofSeconds(10)),
            Streams.session(1).fromRows(columns, rows).withEventTime("at", Duration.ZERO));

    for (DataFrame frame : frames) {
      assertThat(assertThrows(DataException.class, frame::collect))
          .hasMessageThat()
          .containsMatch("for 42 and null .*EventTimeTest.java.*column 'at' is null");
    }
  }

  @Test
  void theJvmsZoneChangesNeitherFilesNorWindows(@TempDir Path folder) {
    TimeZone original = TimeZone.getDefault();
    try {
      for (String zone : List.of("UTC", "Asia/Shanghai", "America/Los_Angeles")) {
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        Path file = folder.resolve(zone.replace('/', '-'));
        Visit visit = new Visit(1, NEW_YEAR);
        Sessions.local().fromRecords(VisitFrame.SCHEMA, List.of(visit)).writeCsv(file);

        VisitFrame read = Streams.session(1).readCsv(VisitFrame.SCHEMA, file);

        assertThat(Sessions.local().readCsv(VisitFrame.SCHEMA, file).collect())
            .containsExactly(visit);
        assertThat(tally(read, Duration.ofDays(1)).collect())
            .containsExactly(new Tally(NEW_YEAR, 1));
      }
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @Test
  void processingTimeIsReadForEachAction() {
    DataFrame clock = Sessions.local().range(3).select(proctime().as("now"));
    Instant before = Instant.ofEpochMilli(System.currentTimeMillis());

    DataFrame stale = clock.filter(col("now").lt(before));

    assertThat(stale.collect()).isEmpty();
    assertThat(clock.tumble(proctime(), ofSeconds(1)).columns())
        .containsExactly("now", "window_start", "window_end", "window_time");
    assertThat(clock.tumble("now", ofSeconds(1)).collect()).hasSize(3);
  }

  private static TallyFrame tally(VisitFrame visits, Duration size) {
    return visits
        .tumble(visits.at, size)
        .agg((window, v) -> TallyFrame.row().start(window.start).rows(count()));
  }
}
