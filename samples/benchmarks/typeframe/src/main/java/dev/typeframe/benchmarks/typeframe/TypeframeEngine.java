package dev.typeframe.benchmarks.typeframe;

import dev.typeframe.DataFrame;
import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.typeframe.input.FileFrames;
import dev.typeframe.benchmarks.typeframe.small.DynamicSmallQuery;
import dev.typeframe.benchmarks.typeframe.small.TypedSmallQuery;
import dev.typeframe.benchmarks.typeframe.tpch.TpchQueries;
import dev.typeframe.benchmarks.typeframe.untuned.DynamicUntunedQueries;
import dev.typeframe.benchmarks.typeframe.untuned.TypedUntunedQueries;
import dev.typeframe.benchmarks.worker.Engine;
import dev.typeframe.benchmarks.worker.Query;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.typed.Frame;
import dev.typeframe.types.Row;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;

/** Runs every query on one local session: typed, or dynamic if that switch is on. */
public final class TypeframeEngine implements Engine {
  private final FlinkSession flink = FlinkSession.local();

  @Override
  public Query prepare(DataSet data, String query, Set<String> switches) {
    FileFrames files = new FileFrames(flink, data);
    if (switches.contains("dynamic")) {
      return new DynamicQuery(
          switch (data.suite()) {
            case TPCH -> throw new IllegalArgumentException("The TPC-H queries are typed only.");
            case UNTUNED -> constant -> DynamicUntunedQueries.build(query, files);
            case SMALL -> threshold -> DynamicSmallQuery.build(query, files, threshold);
          });
    }
    return new TypedQuery(
        switch (data.suite()) {
          case TPCH -> constant -> TpchQueries.build(query, files);
          case UNTUNED -> constant -> TypedUntunedQueries.build(query, files);
          case SMALL -> threshold -> TypedSmallQuery.build(query, files, threshold);
        });
  }

  @Override
  public void close() {
    flink.close();
  }

  private record TypedQuery(LongFunction<Frame<?, ?, ?, ?, ?, ?>> plan) implements Query {
    @Override
    public List<?> collect(long constant) {
      return plan.apply(constant).collect();
    }

    @Override
    public String explain(long constant) {
      return plan.apply(constant).explain();
    }
  }

  private record DynamicQuery(LongFunction<DataFrame> plan) implements Query {
    @Override
    public List<Row> collect(long constant) {
      return plan.apply(constant).collect();
    }

    @Override
    public String explain(long constant) {
      return plan.apply(constant).explain();
    }

    @Override
    public List<?> cells(Object row) {
      return ((Row) row).values();
    }
  }
}
