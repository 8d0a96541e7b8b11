package dev.typeframe.flink.internal.parquet;

import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.flink.internal.files.DataFile;
import dev.typeframe.flink.internal.files.FileSource;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.source.Sample;
import dev.typeframe.internal.source.Split;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.ChunkReader;
import dev.typeframe.types.RowType;
import java.net.URI;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows of a Parquet file, or of a folder of them.
 *
 * @param zone where timestamps that are not in UTC are, when they are read as instants
 */
public record ParquetSource(URI location, RowType rowType, ZoneId zone) implements FileSource {
  private static final String LIBRARY = "org.apache.parquet:parquet-hadoop:1.17.1";
  private static final String LIBRARY_CLASS = "org.apache.parquet.hadoop.metadata.ParquetMetadata";

  private static final int PIECES_PER_TASK = 12;
  private static final int SAMPLE_RUNS = 4;
  private static final int SAMPLE_RUN_ROWS = 256;

  public ParquetSource {
    try {
      Class.forName(LIBRARY_CLASS, false, ParquetSource.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new PlanException("To read Parquet, add the dependency " + LIBRARY + ".", e);
    }
  }

  @Override
  public String describe() {
    return "Parquet " + DataFile.nameOf(location);
  }

  @Override
  public void checkColumns(DataFile file) {
    ParquetFile.open(this, file);
  }

  @Override
  public List<Split> splits(RowType columns, Expression hint, int parallelism) {
    List<DataFile> files = DataFile.list(location);
    double piecesPerByte = (double) parallelism * PIECES_PER_TASK / DataFile.totalLength(files);
    List<Split> splits = new ArrayList<>();
    for (DataFile file : files) {
      int pieces = (int) Math.ceil(file.length() * piecesPerByte);
      splits.addAll(ParquetFile.open(this, file).pieces(columns, hint, pieces));
    }
    return splits;
  }

  @Override
  public Sample sample(RowType columns) {
    Chunk rows = new Chunk(columns, 0);
    long totalRows = 0;
    try {
      List<DataFile> files = DataFile.list(location);
      List<DataFile> chosen = DataFile.spread(files, SAMPLE_RUNS);
      List<Piece> runs = new ArrayList<>();
      for (DataFile file : chosen) {
        ParquetFile parquet = ParquetFile.open(this, file);
        totalRows += parquet.rows();
        runs.addAll(
            parquet.firstRows(
                columns,
                SAMPLE_RUNS / chosen.size(),
                SAMPLE_RUNS * SAMPLE_RUN_ROWS / chosen.size()));
      }
      double share = (double) DataFile.totalLength(chosen) / DataFile.totalLength(files);
      totalRows = Math.round(totalRows / share);
      for (Piece run : runs) {
        try (ChunkReader reader = run.open()) {
          for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
            rows.append(chunk, 0, chunk.size);
          }
        }
      }
    } catch (DataException e) {
      // The rows so far must do. Reading them all reports it.
    }
    return new Sample(rows, totalRows);
  }
}
