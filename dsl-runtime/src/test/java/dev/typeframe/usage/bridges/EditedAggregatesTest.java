package dev.typeframe.usage.bridges;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.expr.Expr;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.usage.Savepoints;
import java.nio.file.Path;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class EditedAggregatesTest {
  @TempDir Path folder;

  @Test
  void onlyAnAggregateThatMayBeNullCanBeAddedToSavedGroups() throws Exception {
    Program first = new Program(null, count());
    first.numbers.send(Row.of(1, 5));
    assertThat(first.numbers.next().toString()).isEqualTo("+I[1, 1]");
    String savepoint = Savepoints.stop(first.job, folder);

    Program second = new Program(savepoint, col("f1").max(), count());
    try {
      second.numbers.send(Row.of(1, 3));
      assertThat(second.numbers.next().toString()).isEqualTo("-U[1, null, 1]");
      assertThat(second.numbers.next().toString()).isEqualTo("+U[1, 3, 2]");
    } finally {
      second.job.cancel().get();
    }

    JobClient third = new Program(savepoint, count(), col("f1").collect()).job;
    Exception refusal = assertThrows(Exception.class, third.getJobExecutionResult()::get);
    assertThat(ExceptionUtils.stringifyException(refusal))
        .containsMatch(
            "does not suit groupBy \\(at EditedAggregatesTest.java:\\d+\\) in typeframe-aggregate-1.*collect");
  }

  private static final class Program {
    final Feed<Row> numbers;
    final JobClient job;

    Program(@Nullable String savepoint, Expr<?, ?>... aggregates) throws Exception {
      StreamExecutionEnvironment env = Programs.streaming();
      if (savepoint != null) {
        env.configure(new Configuration().set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint));
      }
      numbers = new Feed<>(env, Types.ROW(Types.INT, Types.INT));
      try (FlinkSession flink = FlinkSession.of(env)) {
        numbers.watch(
            flink.toChangelogStream(
                flink.fromDataStream(numbers.stream()).groupBy("f0").agg(aggregates)));
      }
      job = env.executeAsync();
    }
  }
}
