package dev.typeframe.benchmarks.flink;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;

/** Nexmark's static table, held in each task's memory. */
public record SideTable() implements LookupTableSource {
  @Override
  public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
    return LookupFunctionProvider.of(new Lookup());
  }

  @Override
  public DynamicTableSource copy() {
    return this;
  }

  @Override
  public String asSummaryString() {
    return "Side";
  }

  /** Flink's generated code needs it to be public. */
  public static final class Lookup extends LookupFunction {
    private static final long serialVersionUID = 1L;

    private final Map<Long, List<RowData>> rows = new HashMap<>();

    @Override
    public void open(FunctionContext context) {
      for (long key = 0; key < 10_000; key++) {
        rows.put(key, List.of(GenericRowData.of(key, StringData.fromString(Long.toString(key)))));
      }
    }

    @Override
    public Collection<RowData> lookup(RowData key) {
      return rows.getOrDefault(key.getLong(0), List.of());
    }
  }
}
