package dev.typeframe.flink.internal.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.Vector;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.RowType;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Takes fields from FastCSV's buffer into vectors, checks each row, and hands on full chunks. */
final class RowHandler extends CsvCallbackHandler<Chunk> {
  enum Mode {
    FULL,
    /** Leaves bad rows out. */
    SAMPLE
  }

  /** Ends a chunk of very long rows early. */
  private static final int MOST_CHUNK_CHARACTERS = 4 << 20;

  private final RowType columns;
  private final Mode mode;
  private final BooleanSupplier inputExhausted;
  private final Header header;
  private final int longestRow;
  private final int mostFields;
  private final boolean allowsRowOfNulls;
  private final int capacity;
  private final FieldReader[] readers;
  private final @Nullable FieldReader[] readerByField;

  private Chunk chunk;
  private @Nullable Chunk full;
  private long chunkCharacters;
  private long rowsMet;

  private long line;
  private int row;
  private int fields;
  private long characters;
  private boolean hasValue;
  private boolean hasValuePastHeader;
  private @Nullable BadRow badField;

  RowHandler(
      CsvFile csv, RowType columns, Mode mode, long inputLength, BooleanSupplier inputExhausted) {
    this.columns = columns;
    this.mode = mode;
    this.inputExhausted = inputExhausted;
    RowType schema = csv.source().rowType();
    header = csv.header();
    longestRow = csv.options().longestRow();
    mostFields = csv.mostFields();
    allowsRowOfNulls = schema.types().stream().allMatch(DataType::isNullable);
    capacity = (int) Math.min(Chunk.ROWS, 2 * inputLength / csv.conventions().rowLength() + 16);
    readers = new FieldReader[columns.size()];
    readerByField = new FieldReader[header.width()];
    for (int i = 0; i < readers.length; i++) {
      Field column = columns.field(i);
      readers[i] = new FieldReader(csv, column);
      readerByField[csv.positionOf(column)] = readers[i];
    }
    chunk = newChunk();
  }

  static String tooLong(int longestRow) {
    return String.format(
        Locale.ROOT,
        "The row is longer than %,d characters. Look for a quote that is never closed, or set"
            + " CsvOptions.withLongestRow.",
        longestRow);
  }

  /** Returns the line of the input on which the current row starts. */
  long line() {
    return line;
  }

  /** Returns how many rows there were, the bad ones included. */
  long rowsMet() {
    return rowsMet;
  }

  /** Returns the rows not yet handed on when the input has ended, and after that null. */
  @Nullable Chunk takeRest() {
    Chunk rest = full == null ? chunk : full;
    rest.size += row;
    row = 0;
    full = null;
    chunk = new Chunk(columns, 0);
    return rest.size > 0 ? rest : null;
  }

  private Chunk newChunk() {
    Chunk fresh = new Chunk(columns, capacity);
    for (int i = 0; i < readers.length; i++) {
      readers[i].fill(fresh.vectors[i]);
    }
    return fresh;
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = startingLine;
    if (row == capacity || chunkCharacters > MOST_CHUNK_CHARACTERS) {
      chunk.size = row;
      full = chunk;
      chunk = newChunk();
      row = 0;
      chunkCharacters = 0;
    }
    fields = 0;
    characters = -1;
    hasValue = false;
  }

  @Override
  protected void addField(char[] text, int start, int length, boolean quoted) {
    int field = fields++;
    characters += length + 1;
    if (field >= readerByField.length) {
      addFieldPastHeader(text, start, length, quoted);
      return;
    }
    if (quoted
        || (length > 0 && (text[start] > ' ' || hasValueAfterPadding(text, start, length)))) {
      hasValue = true;
    }
    FieldReader reader = readerByField[field];
    if (reader != null) {
      try {
        reader.read(text, start, start + length, quoted, row);
      } catch (BadRow fault) {
        // Reported when the row ends, because a wrong number of fields is the better explanation.
        badField = badField == null ? fault : badField;
      }
    }
  }

  private void addFieldPastHeader(char[] text, int start, int length, boolean quoted) {
    checkLength();
    if (quoted || hasValueAfterPadding(text, start, length)) {
      hasValue = true;
      hasValuePastHeader = true;
    }
  }

  private void checkLength() {
    if (characters > longestRow) {
      throw new BadRow(tooLong(longestRow));
    }
  }

  private boolean hasValueAfterPadding(char[] text, int start, int length) {
    for (int i = start; i < start + length; i++) {
      if (text[i] > ' ') {
        return true;
      }
    }
    return false;
  }

  @Override
  protected void setEmpty() {
    addField(new char[0], 0, 0, false);
  }

  @Override
  protected @Nullable Chunk buildRecord() {
    checkLength();
    if (inputExhausted.getAsBoolean()) {
      throw new BadRow("A quote is never closed. Close it, or set CsvOptions.withoutQuotes.");
    }
    boolean fitsHeader =
        fields >= header.namedWidth() && fields <= mostFields && !hasValuePastHeader;
    if (!hasValue && !(allowsRowOfNulls && fitsHeader)) {
      discardRow();
    } else if (!fitsHeader || badField != null) {
      rejectRow(fitsHeader ? requireNonNull(badField) : wrongWidth());
    } else {
      rowsMet++;
      row++;
      chunkCharacters += characters;
    }
    Chunk ready = full;
    full = null;
    return ready;
  }

  private BadRow wrongWidth() {
    return new BadRow(
        "The row has %s field%s, but there %s.%s"
            .formatted(
                fields,
                fields == 1 ? "" : "s",
                header.width() == 1 ? "is 1 column" : "are " + header.width() + " columns",
                fields > header.width()
                    ? " Put quotes around a value that holds the separator."
                    : ""));
  }

  private void rejectRow(BadRow fault) {
    if (mode != Mode.SAMPLE) {
      throw fault;
    }
    rowsMet++;
    discardRow();
  }

  private void discardRow() {
    badField = null;
    hasValuePastHeader = false;
    for (Vector vector : chunk.vectors) {
      if (vector.isNull(row)) {
        vector.nulls[row] = false;
      }
    }
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return fields;
  }

  @Override
  protected void setComment(char[] text, int start, int length) {
    throw new IllegalStateException("The parser is not set to find comments.");
  }
}
