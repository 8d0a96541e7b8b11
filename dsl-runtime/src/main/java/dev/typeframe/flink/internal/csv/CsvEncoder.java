package dev.typeframe.flink.internal.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.internal.value.Bytes;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.ChunkReader;
import dev.typeframe.internal.value.Values;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.Kind;
import dev.typeframe.types.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.core.fs.FSDataOutputStream;

/**
 * Writes one CSV file after another, each with a header, so that the reader gives the same rows.
 *
 * @param formats the patterns of date and time columns, by name
 * @param zone where an instant is, if its pattern has no offset
 */
record CsvEncoder(RowType columns, Map<String, String> formats, boolean guardsFormulas, ZoneId zone)
    implements BulkWriter.Factory<Chunk> {
  CsvEncoder {
    for (Field column : columns.fields()) {
      if (column.type().kind().isNested()) {
        throw new PlanException(
            "Column '%s' is %s, but CSV holds only single values; explode it, or select its parts."
                .formatted(column.name(), column.type()));
      }
    }
    formats.forEach((name, pattern) -> TimeFormat.check(columns.field(name), pattern));
  }

  @Override
  public BulkWriter<Chunk> create(FSDataOutputStream out) {
    return start(out);
  }

  /** Writes a whole file, and leaves the stream open. */
  void write(ChunkReader chunks, OutputStream out) throws IOException {
    BulkWriter<Chunk> file = start(out);
    for (Chunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
      file.addElement(chunk);
    }
    file.finish();
  }

  private BulkWriter<Chunk> start(OutputStream out) {
    CsvWriter csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(new Quoting())
            .build(new OutputStreamWriter(out, StandardCharsets.UTF_8));
    csv.writeRecord(columns.names().stream().map(this::guarded).toList());
    return new Rows(csv, columns.fields().stream().map(this::spelling).toList());
  }

  private String guarded(String text) {
    return guardsFormulas ? FormulaGuard.add(text) : text;
  }

  private Function<Object, String> spelling(Field column) {
    DataType type = column.type();
    String pattern = formats.get(column.name());
    if (pattern != null) {
      TimeFormat format = new TimeFormat(type.kind(), pattern, zone);
      return value ->
          format
              .exactText(value)
              .orElseThrow(
                  () -> cannotWrite(value, column, "its format '" + pattern + "' would change it"));
    }
    if (type.kind() == Kind.BYTES) {
      return value -> guarded(Base64.getEncoder().encodeToString(((Bytes) value).array()));
    }
    return type.kind() == Kind.STRING || type.kind() == Kind.ENUM
        ? value -> guarded(wellFormed((String) value, column))
        : value -> Values.toText(value, type);
  }

  /** The encoder would silently write a question mark for half of a surrogate pair. */
  private static String wellFormed(String text, Field column) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw cannotWrite(text, column, "it holds half of a surrogate pair, which UTF-8 cannot");
      }
    }
    return text;
  }

  private static DataException cannotWrite(Object value, Field column, String reason) {
    return new DataException(
        "Cannot write %s of column '%s' as CSV: %s."
            .formatted(Values.describe(value, column.type()), column.name(), reason));
  }

  private record Rows(CsvWriter csv, List<Function<Object, String>> spellings)
      implements BulkWriter<Chunk> {
    @Override
    public void addElement(Chunk chunk) {
      for (int row = 0; row < chunk.size; row++) {
        CsvWriter.CsvWriterRecord fields = csv.writeRecord();
        for (int i = 0; i < spellings.size(); i++) {
          Object value = chunk.vectors[i].get(row);
          fields.writeField(value == null ? null : spellings.get(i).apply(value));
        }
        fields.endRecord();
      }
    }

    @Override
    public void flush() throws IOException {
      csv.flush();
    }

    @Override
    public void finish() throws IOException {
      flush();
    }
  }

  /** Quotes what a reader would take for null, padding, a byte-order mark or another separator. */
  private static final class Quoting implements QuoteStrategy {
    @Override
    public boolean quoteEmpty(int line, int field) {
      return true;
    }

    @Override
    public boolean quoteValue(int line, int field, String text) {
      return text.charAt(0) <= ' '
          || text.charAt(0) == '\uFEFF'
          || text.charAt(text.length() - 1) <= ' '
          || text.indexOf(';') >= 0
          || text.indexOf('\t') >= 0
          || text.indexOf('|') >= 0;
    }
  }
}
