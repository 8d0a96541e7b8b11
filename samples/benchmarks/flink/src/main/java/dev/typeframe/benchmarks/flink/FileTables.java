package dev.typeframe.benchmarks.flink;

import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.data.Format;
import dev.typeframe.benchmarks.data.Table;
import dev.typeframe.benchmarks.data.TableColumn;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;

/** Declares a data set's folders as tables of the file system connector. */
final class FileTables {
  private FileTables() {}

  static void declare(DataSet data, TableEnvironment tables) {
    for (Table table : data.suite().tables()) {
      Schema.Builder schema = Schema.newBuilder();
      TableDescriptor.Builder descriptor =
          TableDescriptor.forConnector("filesystem")
              .option("path", data.folder(table.name()).toString())
              .format(data.format().toString());
      if (data.format() == Format.CSV) {
        schema.column(Format.CSV_MARKER, "STRING");
        descriptor.option("csv.allow-comments", "true").option("csv.null-literal", "");
      }
      for (TableColumn column : table.columns()) {
        schema.column(column.name(), column.type().sql() + (column.nullable() ? "" : " NOT NULL"));
      }
      tables.createTable(table.name(), descriptor.schema(schema.build()).build());
    }
  }
}
