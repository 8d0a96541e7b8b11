package dev.typeframe.benchmarks.worker;

import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.data.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Copies TPC-H's line items into a new folder. Its answer is what DuckDB then finds there. */
public abstract class WriteQuery implements Query {
  /** The column that names the folders of the query "partitioned", which writes Parquet. */
  protected static final String PARTITION = "l_shipmode";

  private final DataSet data;
  private final String query;
  private long bytes;

  protected WriteQuery(DataSet data, String query) {
    this.data = data;
    this.query = query;
  }

  /** Writes csv, json or parquet, and returns when the files are in place. */
  protected abstract void write(String format, boolean partitioned, Path folder) throws Exception;

  /** Whether its CSV files start with the columns' names. */
  protected abstract boolean writesHeaders();

  @Override
  public final List<Path> collect(long constant) throws Exception {
    Path folder = Files.createTempDirectory(data.home(), "written");
    write(format(), query.equals("partitioned"), folder);
    return List.of(folder);
  }

  private String format() {
    return query.equals("partitioned") ? "parquet" : query;
  }

  /** Reads the folder, and then deletes it. */
  @Override
  public final List<?> cells(Object folder) throws IOException {
    try (DuckDb duckDb = new DuckDb();
        Stream<Path> entries = Files.walk((Path) folder)) {
      duckDb.useWritten(data.suite().tables().get(0), format(), writesHeaders(), (Path) folder);
      List<?> digest = duckDb.query(data.suite().sql(query, 0)).get(0);
      for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
        bytes += Files.isRegularFile(entry) ? Files.size(entry) : 0;
        Files.delete(entry);
      }
      return digest;
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  @Override
  public final String remark() {
    return (bytes >> 20) + " MiB written";
  }
}
