package dev.typeframe.benchmarks.systems;

import dev.typeframe.benchmarks.streams.SharedCluster;
import java.util.stream.IntStream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;

/**
 * The work in Flink SQL. Its connectors get the batch sizes that Typeframe has, and a lookup cache.
 */
record FlinkSide(SharedCluster cluster, String brokers, String url) implements Side {
  private static final String COLUMNS =
      "id BIGINT, customer BIGINT, note STRING, amount DECIMAL(12, 2), placed TIMESTAMP(6)";
  private static final String SUMMARY =
      "SELECT COUNT(*), SUM(t.id), SUM(customer), SUM(CHAR_LENGTH(note)), SUM(amount), MAX(placed) FROM ";
  private static final String INSERT =
      "INSERT INTO t SELECT id, MOD(id, 1000), CAST(id * 7919 AS STRING), CAST(MOD(id, 5000) AS DECIMAL(12, 2)),"
          + " TIMESTAMP '2026-01-01 09:00:01.250' FROM numbers";

  @Override
  public String readKafka(String topic) throws Exception {
    return summary(tables(topic(topic), 1), "t");
  }

  @Override
  public void writeKafka(String topic, long rows) throws Exception {
    tables(topic(topic), rows).executeSql(INSERT).await();
  }

  @Override
  public String scan(String table) throws Exception {
    return summary(tables(table(table, false), 1), "t");
  }

  @Override
  public String lookUp(String table, long rows, long keys) throws Exception {
    return summary(
        tables(table(table, true), rows),
        "(SELECT MOD(id, %d) AS wanted, clock FROM numbers) JOIN t FOR SYSTEM_TIME AS OF clock ON wanted = t.id"
            .formatted(keys));
  }

  @Override
  public void writeTable(String table, long rows, boolean upserts) throws Exception {
    tables(table(table, upserts), rows).executeSql(INSERT).await();
  }

  private String topic(String name) {
    return """
        CREATE TABLE t (%s) WITH ('connector' = 'kafka', 'topic' = '%s', 'properties.bootstrap.servers' = '%s',
          'format' = 'json', 'json.timestamp-format.standard' = 'ISO-8601',
          'scan.startup.mode' = 'earliest-offset', 'scan.bounded.mode' = 'latest-offset',
          'properties.max.poll.records' = '2048', 'properties.batch.size' = '131072')
        """
        .formatted(COLUMNS, name, brokers);
  }

  private String table(String name, boolean hasKey) {
    return """
        CREATE TABLE t (%s) WITH ('connector' = 'jdbc', 'table-name' = '%s',
          'url' = '%s&reWriteBatchedInserts=true', 'sink.buffer-flush.max-rows' = '2048',
          'scan.fetch-size' = '2048', 'scan.auto-commit' = 'false',
          'lookup.cache' = 'PARTIAL', 'lookup.partial-cache.max-rows' = '1000000')
        """
        .formatted(COLUMNS + (hasKey ? ", PRIMARY KEY (id) NOT ENFORCED" : ""), name, url);
  }

  /** Returns a batch environment with the table t, and a view of so many numbers. */
  private StreamTableEnvironment tables(String definition, long numbers) throws Exception {
    StreamExecutionEnvironment environment =
        cluster.environment(
            new Configuration()
                .set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.BATCH)
                .set(CoreOptions.DEFAULT_PARALLELISM, SharedCluster.CORES)
                .set(PipelineOptions.OBJECT_REUSE, true));
    StreamTableEnvironment tables = StreamTableEnvironment.create(environment);
    tables.executeSql(definition);
    Schema timed = Schema.newBuilder().columnByExpression("clock", "PROCTIME()").build();
    tables.createTemporaryView(
        "numbers", tables.fromDataStream(environment.fromSequence(0, numbers - 1), timed).as("id"));
    return tables;
  }

  private static String summary(StreamTableEnvironment tables, String from) throws Exception {
    CloseableIterator<Row> rows = tables.executeSql(SUMMARY + from).collect();
    Row totals = rows.next();
    rows.forEachRemaining(more -> {});
    return IntStream.range(0, totals.getArity()).mapToObj(totals::getField).toList().toString();
  }
}
