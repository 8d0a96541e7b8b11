package dev.typeframe.benchmarks.flink;

import java.util.List;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.types.logical.RowType;

/** The connector that reads a {@link SideTable} and writes a {@link DigestTable}. */
public final class StreamTables implements DynamicTableSourceFactory, DynamicTableSinkFactory {
  static final String NAME = "benchmark";
  static final ConfigOption<List<String>> UNDETERMINED =
      ConfigOptions.key("undetermined").stringType().asList().defaultValues();

  @Override
  public DynamicTableSource createDynamicTableSource(Context context) {
    return new SideTable();
  }

  @Override
  public DynamicTableSink createDynamicTableSink(Context context) {
    return new DigestTable(
        (RowType) context.getPhysicalRowDataType().getLogicalType(),
        Set.copyOf(
            Configuration.fromMap(context.getCatalogTable().getOptions()).get(UNDETERMINED)));
  }

  @Override
  public String factoryIdentifier() {
    return NAME;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of(UNDETERMINED);
  }
}
