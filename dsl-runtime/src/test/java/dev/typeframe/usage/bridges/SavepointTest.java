package dev.typeframe.usage.bridges;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.ChangeKind.INSERT;
import static dev.typeframe.ChangeKind.UPDATE_AFTER;
import static dev.typeframe.ChangeKind.UPDATE_BEFORE;

import dev.typeframe.Change;
import dev.typeframe.ChangeKind;
import dev.typeframe.DataFrame;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.RecordTypes;
import dev.typeframe.usage.Savepoints;
import dev.typeframe.usage.bridges.Programs.Stock;
import java.nio.file.Path;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SavepointTest {
  @TempDir Path folder;

  @Test
  void whatKeysHeldOutlastsASavepointAndANewFilter() throws Exception {
    Program first = new Program(new Configuration(), false);
    first.send(INSERT, 5);
    assertThat(first.typed.next()).isEqualTo(new Change<>(INSERT, new Stock(1, "a", 5)));
    assertThat(first.dynamic.next().toString()).isEqualTo("+I[1, 5]");
    String savepoint = Savepoints.stop(first.job, folder);

    Program second =
        new Program(new Configuration().set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint), true);
    try {
      second.send(UPDATE_AFTER, 7);

      assertThat(second.typed.next()).isEqualTo(new Change<>(UPDATE_BEFORE, new Stock(1, "a", 5)));
      assertThat(second.dynamic.next().toString()).isEqualTo("-U[1, 5]");
    } finally {
      second.job.cancel().get();
    }
  }

  /** Passes the same changes by key through a typed and a dynamic frame. */
  private static final class Program {
    final Feed<Change<Stock>> typed;
    final Feed<Row> dynamic;
    final JobClient job;

    Program(Configuration settings, boolean filters) throws Exception {
      StreamExecutionEnvironment env = Programs.streaming();
      env.configure(settings);
      typed = new Feed<>(env, RecordTypes.changesOf(StockFrame.SCHEMA));
      dynamic = new Feed<>(env, Types.ROW(Types.INT, Types.INT));
      try (FlinkSession flink = FlinkSession.of(env)) {
        StockFrame stock = flink.fromChangelogStream(StockFrame.SCHEMA, typed.stream());
        DataFrame rows = flink.fromChangelogStream(dynamic.stream(), "f0");
        typed.watch(flink.toChangelogStream(filters ? stock.filter(s -> s.amount.gt(0)) : stock));
        dynamic.watch(flink.toChangelogStream(filters ? rows.filter("f1 > 0") : rows));
      }
      job = env.executeAsync();
    }

    void send(ChangeKind kind, int amount) {
      typed.send(new Change<>(kind, new Stock(1, "a", amount)));
      dynamic.send(Row.ofKind(RowKind.valueOf(kind.name()), 1, amount));
    }
  }
}
