package dev.typeframe.usage;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.call;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;

import dev.typeframe.DataFrame;
import dev.typeframe.JoinType;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

class CompiledRouteTest {
  private static final long ROWS = 200_000;

  @Test
  void smallPlansRunOnTheCallingThread() {
    DataFrame frame = Sessions.local().range(10).filter(col("id").gt(6));

    assertThat(frame.explain()).contains("Runs on the calling thread");
    assertThat(ids(frame)).containsExactly(7L, 8L, 9L);
  }

  @Test
  void manyThreadsShareASessionWithTheirOwnConstants() throws Exception {
    List<Callable<List<Long>>> actions =
        LongStream.range(0, 200)
            .<Callable<List<Long>>>mapToObj(
                bound ->
                    () ->
                        ids(
                            Sessions.local()
                                .range(1000)
                                .filter(col("id").lt(bound))
                                .agg(count().as("id"))))
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(8);
    List<Long> counts = new ArrayList<>();
    for (Future<List<Long>> result : threads.invokeAll(actions)) {
      counts.addAll(result.get());
    }
    threads.shutdown();

    assertThat(counts).isEqualTo(LongStream.range(0, 200).boxed().toList());
  }

  @Test
  void aSmallInputWithAHugeResultMovesToTheCluster() {
    DataFrame ids = Sessions.local().range(100_000);

    assertThat(ids.crossJoin(ids.rename("id", "other")).take(3)).hasSize(3);
  }

  @Test
  void aSmallSideIsBroadcastAndTwoLargeOnesAreShuffledWhenEitherIsKept() {
    DataFrame large = Sessions.cluster().range(ROWS);
    DataFrame broadcast = large.join(Sessions.cluster().range(5), "id");
    DataFrame shuffled =
        large
            .join(Sessions.cluster().range(ROWS - 5, 2 * ROWS), JoinType.FULL, "id")
            .agg(count().as("id"));

    assertThat(broadcast.explain()).contains(", broadcast");
    assertThat(ids(broadcast)).containsExactly(0L, 1L, 2L, 3L, 4L);
    assertThat(shuffled.explain()).contains(", shuffled");
    assertThat(ids(shuffled)).containsExactly(2 * ROWS);
  }

  @Test
  void anOrderLastsThroughAStepOnTheTableRoute() {
    DataFrame frame =
        Sessions.cluster()
            .range(ROWS)
            .sort(col("id").desc())
            .select(call("ABS", DataType.LONG, col("id")).as("id"))
            .filter(col("id").mod(2).eq(0));

    assertThat(frame.explain()).contains("Table route, because it calls a Flink function by name");
    assertThat(frame.explain()).contains("compiled route in 2 tasks");
    assertThat(ids(frame))
        .isEqualTo(LongStream.range(0, ROWS / 2).map(i -> ROWS - 2 - 2 * i).boxed().toList());
  }

  @Test
  void joinsGroupsAndSortsSpillOnTheCallersEnvironment() {
    Configuration settings = new Configuration();
    settings.setString("typeframe.task.memory", "1m");
    settings.setString("parallelism.default", "2");
    settings.setString("execution.runtime-mode", "batch");
    settings.setString("rest.bind-address", "127.0.0.1");
    try (FlinkSession flink =
        FlinkSession.of(StreamExecutionEnvironment.createLocalEnvironment(settings))) {
      DataFrame pairs =
          flink
              .range(ROWS)
              .join(flink.range(ROWS), "id")
              .groupBy(col("id").quotient(2).as("pair"))
              .agg(col("id").sum().as("id"))
              .sort("id")
              .select("id");

      assertThat(ids(pairs))
          .isEqualTo(LongStream.range(0, ROWS / 2).map(pair -> 4 * pair + 1).boxed().toList());
    }
  }

  private static List<Long> ids(DataFrame frame) {
    return frame.collect().stream().map((Row row) -> (Long) row.get("id")).toList();
  }
}
