package dev.typeframe.benchmarks.flink;

import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.worker.WriteQuery;
import java.nio.file.Path;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;

/** Inserts into a table of the file system connector. */
final class SqlWriteQuery extends WriteQuery {
  private final Table rows;

  SqlWriteQuery(DataSet data, String query, Table rows) {
    super(data, query);
    this.rows = rows;
  }

  @Override
  protected void write(String format, boolean partitioned, Path folder) throws Exception {
    TableDescriptor.Builder files =
        TableDescriptor.forConnector("filesystem").option("path", folder.toString()).format(format);
    if (partitioned) {
      files.partitionedBy(PARTITION);
    }
    rows.executeInsert(files.build()).await();
  }

  @Override
  protected boolean writesHeaders() {
    return false;
  }

  @Override
  public String explain(long constant) {
    return rows.explain();
  }
}
