package dev.typeframe.benchmarks.spark;

import static java.util.stream.Collectors.joining;

import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.data.Table;
import dev.typeframe.benchmarks.worker.Engine;
import dev.typeframe.benchmarks.worker.Query;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Spark SQL on all cores, with explicit schemas, adaptive execution and few partitions. */
public final class SparkEngine implements Engine {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final SparkSession spark =
      SparkSession.builder()
          .master("local[" + CORES + "]")
          .config("spark.ui.enabled", false)
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.sql.warehouse.dir", System.getProperty("java.io.tmpdir") + "/warehouse")
          .config("spark.sql.adaptive.enabled", true)
          .config("spark.sql.shuffle.partitions", 2L * CORES)
          .config("spark.sql.autoBroadcastJoinThreshold", "32m")
          .config("spark.sql.datetime.java8API.enabled", true)
          .config("spark.shuffle.compress", false)
          .getOrCreate();

  @Override
  public Query prepare(DataSet data, String query, Set<String> switches) {
    boolean hash = switches.contains("hash");
    spark.conf().set("spark.sql.join.preferSortMergeJoin", !hash);
    spark
        .conf()
        .set("spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold", hash ? "256m" : "0");
    data.suite().tables().forEach(table -> declare(data, table));
    return new Query() {
      @Override
      public List<Row> collect(long constant) {
        return spark.sql(data.suite().sql(query, constant)).collectAsList();
      }

      @Override
      public String explain(long constant) {
        return spark.sql("EXPLAIN " + data.suite().sql(query, constant)).first().getString(0);
      }

      @Override
      public List<?> cells(Object row) {
        return IntStream.range(0, ((Row) row).size()).mapToObj(((Row) row)::get).toList();
      }
    };
  }

  @Override
  public void close() {
    spark.stop();
  }

  private void declare(DataSet data, Table table) {
    String schema =
        table.columns().stream()
            .map(column -> column.name() + " " + column.type().sql())
            .collect(joining(", "));
    DataFrameReader reader =
        switch (data.format()) {
          case CSV -> spark.read().option("header", true).schema("marker STRING, " + schema);
          case JSON, PARQUET -> spark.read().schema(schema);
        };
    reader
        .format(data.format().toString())
        .load(data.folder(table.name()).toString())
        .createOrReplaceTempView(table.name());
  }
}
