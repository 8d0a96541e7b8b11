package dev.typeframe.benchmarks.flink;

import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.data.Suite;
import dev.typeframe.benchmarks.streams.SharedCluster;
import dev.typeframe.benchmarks.worker.Engine;
import dev.typeframe.benchmarks.worker.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;

/** Flink. The small suite uses the Table API, and the others SQL. */
public final class FlinkEngine implements Engine {
  private final Map<DataSet, List<Statistics>> statistics = new HashMap<>();
  private final SharedCluster cluster = new SharedCluster();

  @Override
  public Query prepare(DataSet data, String query, Set<String> switches) throws Exception {
    if (data.suite().streams()) {
      return new SqlStreamQuery(cluster, data, query, switches);
    }
    boolean small = data.suite() == Suite.SMALL;
    Configuration settings = FlinkSettings.job(query, small ? 1 : SharedCluster.CORES, switches);
    StreamExecutionEnvironment streams =
        switches.contains("local")
            ? new StreamExecutionEnvironment(settings)
            : cluster.environment(settings);
    StreamTableEnvironment tables = StreamTableEnvironment.create(streams);
    if (query.equals("records")) {
      return new TableQuery(threshold -> SmallQuery.onRecords(streams, tables, threshold));
    }
    FileTables.declare(data, tables);
    if (data.suite() == Suite.WRITES) {
      return new SqlWriteQuery(data, query, tables.from("lineitem"));
    }
    if (switches.contains("statistics")) {
      for (Statistics table : statistics(data)) {
        table.giveTo(tables);
      }
    }
    return new TableQuery(
        small
            ? threshold -> SmallQuery.onFiles(tables, threshold)
            : constant -> tables.sqlQuery(data.suite().sql(query, constant)));
  }

  @Override
  public void close() {
    cluster.close();
  }

  private List<Statistics> statistics(DataSet data) throws Exception {
    if (!statistics.containsKey(data)) {
      statistics.put(data, Statistics.of(data));
    }
    return statistics.get(data);
  }

  private record TableQuery(LongFunction<Table> plan) implements Query {
    @Override
    public List<Row> collect(long constant) throws Exception {
      List<Row> rows = new ArrayList<>();
      CloseableIterator<Row> results = plan.apply(constant).execute().collect();
      results.forEachRemaining(rows::add);
      results.close();
      return rows;
    }

    @Override
    public String explain(long constant) {
      return plan.apply(constant).explain();
    }

    @Override
    public List<?> cells(Object row) {
      return IntStream.range(0, ((Row) row).getArity()).mapToObj(((Row) row)::getField).toList();
    }
  }
}
