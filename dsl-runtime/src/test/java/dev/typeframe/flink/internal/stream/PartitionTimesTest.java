package dev.typeframe.flink.internal.stream;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.flink.internal.stream.PartitionTimes.ORIGIN;
import static dev.typeframe.flink.internal.stream.PartitionTimes.OWN_WATERMARK;
import static dev.typeframe.flink.internal.stream.PartitionTimes.origin;

import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.RowType;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class PartitionTimesTest {
  private static final RowType COLUMNS =
      RowType.of(new Field("at", DataType.INSTANT), ORIGIN, OWN_WATERMARK);
  private static final long TIMEOUT = 100;

  private static void give(PartitionTimes times, long millis, List<Long> origin) {
    Chunk row = new Chunk(COLUMNS, 1);
    row.add(List.of(Instant.ofEpochMilli(millis), origin, 0L));
    times.follow(row, 0, 0);
  }

  @Test
  void aPartitionThatHasNotSpokenCountsUntilItHasBeenSilentTooLong() {
    PartitionTimes times = new PartitionTimes(COLUMNS, false, 0);

    give(times, 51, origin(0, 2, 0, List.of()));
    assertThat(times.watermark(0, TIMEOUT)).isEqualTo(Long.MIN_VALUE);
    give(times, 61, origin(0, 2, 0, List.of()));
    assertThat(times.watermark(TIMEOUT, TIMEOUT)).isEqualTo(60);
  }

  @Test
  void aPartitionWithRecordsWaitingIsNotSilent() {
    PartitionTimes times = new PartitionTimes(COLUMNS, false, 0);
    give(times, 11, origin(0, 2, 1, List.of()));

    for (long now = 0; now < 5 * TIMEOUT; now += TIMEOUT) {
      give(times, 1001, origin(0, 2, 0, List.of(1L)));
      assertThat(times.watermark(now, TIMEOUT)).isEqualTo(10);
    }
  }

  @Test
  void afterAShuffleEveryReaderCounts() {
    PartitionTimes times = new PartitionTimes(COLUMNS, false, 2);

    give(times, 51, origin(1, 1, 0, List.of()));
    assertThat(times.watermark(0, TIMEOUT)).isEqualTo(Long.MIN_VALUE);
    give(times, 21, origin(0, 1, 0, List.of()));
    assertThat(times.watermark(1, TIMEOUT)).isEqualTo(20);
  }
}
