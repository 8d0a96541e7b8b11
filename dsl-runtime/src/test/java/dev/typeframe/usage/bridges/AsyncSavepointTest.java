package dev.typeframe.usage.bridges;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.usage.bridges.Programs.sale;

import dev.typeframe.ModelProvider;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.RecordTypes;
import dev.typeframe.usage.Savepoints;
import dev.typeframe.usage.bridges.Programs.Sale;
import dev.typeframe.usage.bridges.Programs.Total;
import dev.typeframe.usage.models.ModelServer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class AsyncSavepointTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(ModelServer.Client.class)
  void unansweredRowsOutlastASavepointAndRescalingAndReachTheirWindow(ModelServer.Client client)
      throws Exception {
    CountDownLatch asked = new CountDownLatch(4);
    ModelServer.Script neverAnswers =
        prompt -> {
          asked.countDown();
          new CountDownLatch(1).await();
          return "";
        };
    String savepoint;
    try (ModelServer server = new ModelServer(neverAnswers)) {
      Program first = new Program(new Configuration(), 2, server.chat(client));
      try {
        // With several tasks, rows are dealt out in turn: one task's watermark runs ahead.
        List.of(sale("a", 1, 1), sale("a", 2, 2), sale("b", 100, 30), sale("a", 4, 3))
            .forEach(first.sales::send);
        asked.await();
        savepoint = Savepoints.take(first.job, folder);
      } finally {
        first.job.cancel().get();
      }
    }
    try (ModelServer server = new ModelServer(prompt -> "shop " + prompt)) {
      Configuration restoring =
          new Configuration().set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint);
      Program second = new Program(restoring, 1, server.chat(client));
      try {
        second.sales.send(sale("b", 100, 35));
        assertThat(second.sales.next()).isEqualTo(new Total("shop a", 7));
      } finally {
        second.job.cancel().get();
      }
    }
  }

  private static final class Program {
    final Feed<Sale> sales;
    final JobClient job;

    Program(Configuration settings, int tasks, ModelProvider model) throws Exception {
      StreamExecutionEnvironment env = Programs.streaming();
      env.configure(settings);
      env.setParallelism(tasks);
      sales = new Feed<>(env, RecordTypes.of(SaleFrame.SCHEMA));
      try (FlinkSession flink = FlinkSession.of(env)) {
        flink.setModelProvider(model);
        SaleFrame renamed =
            flink
                .fromDataStream(
                    SaleFrame.SCHEMA, sales.stream().map(sale -> sale, sales.stream().getType()))
                .llm()
                .predict(s -> s.shop)
                .select((s, name) -> s.withShop(name));
        sales.watch(flink.toDataStream(Programs.totalsPerTenSeconds(renamed)));
      }
      job = env.executeAsync();
    }
  }
}
