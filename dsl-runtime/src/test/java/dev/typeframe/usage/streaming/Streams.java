package dev.typeframe.usage.streaming;

import static com.google.common.truth.Truth.assertWithMessage;
import static dev.typeframe.Functions.count;

import dev.typeframe.Change;
import dev.typeframe.CloseableIterator;
import dev.typeframe.DataFrame;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.SessionOptions;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** What the tests of streaming mode share. Nobody closes the sessions. */
public final class Streams {
  static final RowType WORDS = RowType.of(new Field("word", DataType.STRING));
  static final RowType TIMES = RowType.of(new Field("at", DataType.INSTANT));
  static final Duration TEN_SECONDS = Duration.ofSeconds(10);

  private static final List<FlinkSession> SESSIONS =
      Stream.of(1, 2)
          .map(SessionOptions.defaults().withStreamingMode()::withParallelism)
          .map(FlinkSession::local)
          .toList();

  private Streams() {}

  /** Returns a session that runs every plan in streaming mode, with one task per step or two. */
  public static FlinkSession session(int parallelism) {
    return SESSIONS.get(parallelism - 1);
  }

  /** Applies a whole changelog. A row that is taken back must be there. */
  public static List<Row> folded(DataFrame frame) {
    List<Row> rows = new ArrayList<>();
    try (CloseableIterator<Change<Row>> changes = frame.changelog()) {
      changes.forEachRemaining(
          change -> {
            if (change.kind().adds()) {
              rows.add(change.row());
            } else {
              assertWithMessage("the row of %s was there", change)
                  .that(rows.remove(change.row()))
                  .isTrue();
            }
          });
    }
    return rows;
  }

  static Instant second(long second) {
    return Instant.ofEpochSecond(second);
  }

  /** Returns the start and the number of rows of each ten seconds. */
  static DataFrame countsPerWindow(DataFrame times) {
    return times.tumble("at", TEN_SECONDS).groupBy("window_start").agg(count().as("rows"));
  }

  static <T> List<T> next(Iterator<T> items, int count) {
    return Stream.generate(items::next).limit(count).toList();
  }
}
