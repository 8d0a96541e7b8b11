package dev.typeframe.usage;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.DataFrame;
import dev.typeframe.error.PlanException;
import dev.typeframe.error.TypeframeException;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.SessionOptions;
import dev.typeframe.types.Row;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

class SessionTest {
  private final StreamExecutionEnvironment env =
      StreamExecutionEnvironment.createLocalEnvironment(
          2,
          new Configuration()
              .set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.BATCH)
              .set(JobManagerOptions.BIND_HOST, "localhost")
              .set(TaskManagerOptions.BIND_HOST, "localhost")
              .set(RestOptions.BIND_ADDRESS, "localhost"));

  @Test
  void aLocalSessionTakesAZone() {
    SessionOptions options = SessionOptions.defaults().withZone(ZoneId.of("Asia/Tokyo"));
    try (FlinkSession flink = FlinkSession.local(options)) {
      DataFrame times = flink.fromColumns(Map.of("at", List.of(Instant.EPOCH)));
      assertThat(times.select(col("at").hour()).collect()).containsExactly(Row.of(9));
    }
  }

  @Test
  void anActionRunsOnTheCallersEnvironment() {
    try (FlinkSession flink = FlinkSession.of(env)) {
      assertThat(flink.range(1000).agg(count()).collect()).containsExactly(Row.of(1000L));
    }
  }

  @Test
  void bothRoutesJoinAndKeepAnOrderUnderTheCallersScheduler() {
    env.disableOperatorChaining();
    for (SessionOptions options :
        List.of(SessionOptions.defaults(), SessionOptions.defaults().withTableRouteOnly())) {
      try (FlinkSession flink = FlinkSession.of(env, options)) {
        DataFrame ids = flink.range(80_000).join(flink.range(0, 80_000, 2), "id").distinct();

        assertThat(ids.sort(col("id").desc()).offset(1).select(col("id").plus(1)).collect())
            .isEqualTo(LongStream.range(1, 40_000).mapToObj(i -> Row.of(79_999 - 2 * i)).toList());
      }
    }
  }

  @Test
  void aClosedSessionRefusesActions() {
    FlinkSession flink = FlinkSession.local();
    DataFrame numbers = flink.range(3);

    flink.close();

    assertThat(assertThrows(TypeframeException.class, numbers::collect))
        .hasMessageThat()
        .isEqualTo("The FlinkSession is closed.");
  }

  @Test
  void aParallelismOutOfRangeIsRefused() {
    assertThat(
            assertThrows(PlanException.class, () -> SessionOptions.defaults().withParallelism(0)))
        .hasMessageThat()
        .isEqualTo("The parallelism runs from 1 to 1024, but is 0.");
  }
}
