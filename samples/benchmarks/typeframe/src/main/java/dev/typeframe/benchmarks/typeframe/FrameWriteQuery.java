package dev.typeframe.benchmarks.typeframe;

import dev.typeframe.DataFrame;
import dev.typeframe.ParquetWriteOptions;
import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.typeframe.input.FileFrames;
import dev.typeframe.benchmarks.worker.WriteQuery;
import java.nio.file.Path;

/** Writes a frame with default options. */
final class FrameWriteQuery extends WriteQuery {
  private final FileFrames files;

  FrameWriteQuery(DataSet data, String query, FileFrames files) {
    super(data, query);
    this.files = files;
  }

  @Override
  protected void write(String format, boolean partitioned, Path folder) {
    DataFrame rows = files.read("lineitem");
    ParquetWriteOptions parquet = ParquetWriteOptions.defaults();
    switch (format) {
      case "csv" -> rows.writeCsv(folder);
      case "json" -> rows.writeJson(folder);
      default ->
          rows.writeParquet(folder, partitioned ? parquet.withPartitionBy(PARTITION) : parquet);
    }
  }

  @Override
  protected boolean writesHeaders() {
    return true;
  }

  @Override
  public String explain(long constant) {
    return files.read("lineitem").explain();
  }
}
