package dev.typeframe.usage.bridges;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.format.CsvOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.LongStream;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.checkpoint.ListCheckpointed;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class WatchRecoveryTest {
  private static final int FILE_ROWS = 30_000;
  private static final BlockingQueue<String> EVENTS = new LinkedBlockingQueue<>();
  private static final Set<Long> FAILED_IN = ConcurrentHashMap.newKeySet();

  @Schema
  record Numbered(long id) {}

  @TempDir Path folder;

  @Test
  void restartsInsideFilesLoseAndRepeatNoRow() throws Exception {
    StreamExecutionEnvironment env = Programs.streaming().enableCheckpointing(10);
    env.configure(
        new Configuration()
            .set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay")
            .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, 9)
            .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_DELAY, Duration.ZERO));
    try (FlinkSession flink = FlinkSession.of(env)) {
      CsvOptions options = CsvOptions.defaults().withWatch(Duration.ofMillis(20));
      flink
          .toDataStream(flink.readCsv(NumberedFrame.SCHEMA, folder, options))
          .map(new ExpectingEachInTurn())
          .setParallelism(1)
          .sinkTo(new DiscardingSink<>());
    }
    JobClient job = env.executeAsync();
    try {
      for (long file = 0; file < 3; file++) {
        String ids =
            LongStream.range(file * FILE_ROWS, (file + 1) * FILE_ROWS)
                .mapToObj(Long::toString)
                .collect(joining("\n", "id\n", ""));
        Files.move(Files.writeString(folder.resolve(".next"), ids), folder.resolve(file + ".csv"));
        assertThat(EVENTS.take()).isEqualTo("read " + file);
      }
      assertThat(FAILED_IN).containsExactly(0L, 1L, 2L);
    } finally {
      job.cancel().get();
    }
  }

  /**
   * In each file it goes slowly until a checkpoint from inside that file is complete, then fails.
   */
  @SuppressWarnings("deprecation") // The shortest way to keep one number in a checkpoint.
  private static final class ExpectingEachInTurn
      implements MapFunction<Numbered, Long>, ListCheckpointed<Long>, CheckpointListener {
    private static final long serialVersionUID = 1L;
    private final HashMap<Long, Long> savedByCheckpoint = new HashMap<>();
    private long next;
    private long saved;

    @Override
    public Long map(Numbered row) throws InterruptedException {
      long file = next / FILE_ROWS;
      if (row.id() != next++) {
        EVENTS.add(row + " came in place of " + (next - 1));
      } else if (saved > file * FILE_ROWS && FAILED_IN.add(file)) {
        throw new IllegalStateException("On purpose");
      } else if (next % FILE_ROWS == 0) {
        EVENTS.add("read " + file);
      } else if (next % 10 == 0 && !FAILED_IN.contains(file)) {
        Thread.sleep(1);
      }
      return next;
    }

    @Override
    public List<Long> snapshotState(long checkpoint, long time) {
      savedByCheckpoint.put(checkpoint, next);
      return List.of(next);
    }

    @Override
    public void restoreState(List<Long> state) {
      state.forEach(value -> next = value);
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
      saved = savedByCheckpoint.getOrDefault(checkpoint, saved);
    }
  }
}
