package dev.typeframe.flink.internal.csv;

import dev.typeframe.error.PlanException;
import dev.typeframe.flink.format.CsvOptions;
import dev.typeframe.flink.internal.files.DataFile;
import dev.typeframe.flink.internal.files.FileSource;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.source.Sample;
import dev.typeframe.internal.source.Split;
import dev.typeframe.internal.value.ChunkReader;
import dev.typeframe.types.Field;
import dev.typeframe.types.RowType;
import java.io.Serializable;
import java.net.URI;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The rows of a CSV file, or of a folder of them.
 *
 * @param zone where times without an offset are
 */
public record CsvSource(URI location, RowType rowType, CsvOptions options, ZoneId zone)
    implements FileSource, Serializable {

  private static final long SMALLEST_PIECE = 2 << 20;
  private static final int PIECES_PER_TASK = 12;

  public CsvSource {
    for (Field field : rowType.fields()) {
      if (field.type().kind().isNested()) {
        throw new PlanException(
            "Column '%s' is %s, but CSV holds only single values; read it as text, or use Parquet."
                .formatted(field.name(), field.type()));
      }
    }
    options.formats().forEach((name, pattern) -> TimeFormat.check(rowType.field(name), pattern));
  }

  /** Returns this source with more patterns by column. Those that the options have stay. */
  public CsvSource withDefaultFormats(Map<String, String> formats) {
    CsvOptions all = options;
    for (Map.Entry<String, String> format : formats.entrySet()) {
      String column = format.getKey();
      all = all.withFormat(column, options.formats().getOrDefault(column, format.getValue()));
    }
    return new CsvSource(location, rowType, all, zone);
  }

  @Override
  public String describe() {
    return "CSV " + DataFile.nameOf(location);
  }

  @Override
  public boolean isCostlyToRead() {
    return true;
  }

  @Override
  public void checkColumns(DataFile file) {
    Header.find(this, file);
  }

  @Override
  public List<Split> splits(RowType columns, Expression hint, int parallelism) {
    List<DataFile> files = DataFile.list(location);
    long total = DataFile.totalLength(files);
    long piecesPerTask =
        Math.max(1, Math.min(PIECES_PER_TASK, total / parallelism / SMALLEST_PIECE));
    long share = total / (parallelism * piecesPerTask) + 1;
    return splits(files, columns, Math.max(SMALLEST_PIECE, share));
  }

  List<Split> splits(List<DataFile> files, RowType columns, long pieceBytes) {
    List<Split> splits = new ArrayList<>();
    for (DataFile file : files) {
      if (file.length() <= pieceBytes) {
        splits.add(new WholeFile(this, file, columns));
        continue;
      }
      CsvFile csv = CsvFile.inspect(this, file, Long.MAX_VALUE);
      List<Long> cuts = RowBoundaries.cut(csv, pieceBytes);
      for (int i = 1; i < cuts.size(); i++) {
        splits.add(new Piece(csv, columns, cuts.get(i - 1), cuts.get(i)));
      }
    }
    return splits;
  }

  @Override
  public Sample sample(RowType columns) {
    return CsvSampler.sample(this, columns);
  }

  /** Left to its task to inspect, so that a folder of many files is not opened one by one. */
  private record WholeFile(CsvSource source, DataFile file, RowType columns) implements Split {
    @Override
    public ChunkReader open() {
      CsvFile csv = CsvFile.inspect(source, file, Long.MAX_VALUE);
      return new PieceReader(csv, columns, csv.header().dataStart(), file.length());
    }
  }

  private record Piece(CsvFile csv, RowType columns, long start, long end) implements Split {
    @Override
    public ChunkReader open() {
      return new PieceReader(csv, columns, start, end);
    }
  }
}
