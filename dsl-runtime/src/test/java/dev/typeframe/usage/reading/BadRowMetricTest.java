package dev.typeframe.usage.reading;

import static com.google.common.truth.Truth.assertThat;

import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.format.CsvOptions;
import dev.typeframe.types.DataType;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.CounterReporter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.Counter;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class BadRowMetricTest extends Reading {
  private static final List<Counter> COUNTERS = new CopyOnWriteArrayList<>();

  @Test
  void skippedRowsAreCountedInTheSourcesMetric() throws IOException {
    write("part=a/1.csv", "id\n1\nx\ny\n");
    write("part=b/2.csv", "id\nz\n");
    Configuration settings =
        Configuration.fromMap(
            Map.of(
                "rest.bind-address",
                "localhost",
                "metrics.reporter.errors.factory.class",
                Reporter.class.getName()));
    RowType type = RowType.of().with("id", DataType.INT).with("part", DataType.STRING);
    try (FlinkSession session =
        FlinkSession.of(StreamExecutionEnvironment.createLocalEnvironment(1, settings))) {
      assertThat(rows(session.readCsv(type, folder, CsvOptions.defaults().withBadRowsSkipped())))
          .containsExactly("1|a");
    }
    assertThat(COUNTERS.stream().mapToLong(Counter::getCount).sum()).isEqualTo(3);
  }

  public static final class Reporter extends CounterReporter {
    public Reporter() {
      super("numRecordsInErrors", COUNTERS);
    }
  }
}
