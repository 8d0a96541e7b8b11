package dev.typeframe.flink.internal.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.typeframe.error.DataException;
import dev.typeframe.flink.internal.files.DataFile;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.ChunkReader;
import dev.typeframe.types.RowType;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows between two boundaries. It starts with the quick parser, and at the first row that
 * is out of the ordinary starts again with the full one, which alone reports faults.
 */
final class PieceReader implements ChunkReader {
  private final CsvFile csv;
  private final RowType columns;
  private final long start;
  private final long end;

  private Pass pass;
  private long rowsGiven;

  PieceReader(CsvFile csv, RowType columns, long start, long end) {
    this.csv = csv;
    this.columns = columns;
    this.start = start;
    this.end = end;
    // The quick pass ends with an added empty line, which in a file of one column can be a row.
    this.pass = new Pass(csv.header().namedWidth() > 1);
  }

  @Override
  public @Nullable Chunk next() {
    try {
      return nextOrBadRow();
    } catch (BadRow fault) {
      throw firstFault(fault);
    }
  }

  private @Nullable Chunk nextOrBadRow() {
    Chunk chunk;
    try {
      chunk = pass.next();
    } catch (BadRow fault) {
      if (!pass.isQuick) {
        throw fault;
      }
      close();
      pass = new Pass(false);
      chunk = pass.next();
    }
    rowsGiven += chunk == null ? 0 : chunk.size;
    return chunk;
  }

  /**
   * Reads the file from its start, so that the fault reported is its first, with the true line,
   * however it was cut and whichever task failed.
   */
  private DataException firstFault(BadRow fault) {
    DataFile file = csv.file();
    if (start == csv.header().dataStart() && end == file.length()) {
      return fault.at(file, csv.header().lines() + pass.handler.line());
    }
    try (PieceReader whole =
        new PieceReader(csv, columns, csv.header().dataStart(), file.length())) {
      while (whole.next() != null) {
        if (Thread.currentThread().isInterrupted()) {
          return file.unreadable(new InterruptedIOException("The job was cancelled."));
        }
      }
      return file.changed();
    } catch (DataException first) {
      return first;
    }
  }

  @Override
  public void close() {
    try {
      pass.text.close();
    } catch (IOException e) {
      throw csv.file().unreadable(e);
    }
  }

  /** One reading of the piece, which leaves out the rows already given. */
  private final class Pass {
    final boolean isQuick;
    final TextRange text;
    final RowHandler handler;
    final Iterator<Chunk> chunks;

    Pass(boolean isQuick) {
      this.isQuick = isQuick;
      try {
        text = new TextRange(csv.file(), csv.header().encoding(), start, end, isQuick);
      } catch (IOException e) {
        throw csv.file().unreadable(e);
      }
      RowHandler.Mode mode = isQuick ? RowHandler.Mode.QUICK : RowHandler.Mode.FULL;
      handler = new RowHandler(csv, columns, mode, end - start, text::isExhausted);
      handler.skipRows(rowsGiven);
      Dialect dialect = csv.header().dialect();
      chunks =
          (isQuick ? dialect.quickParser() : dialect.fullParser()).build(handler, text).iterator();
    }

    @Nullable Chunk next() {
      try {
        return chunks.hasNext() ? chunks.next() : handler.takeRest();
      } catch (UncheckedIOException e) {
        if (e.getCause() instanceof CharacterCodingException) {
          throw new BadRow(csv.header().encoding().complaint());
        }
        throw csv.file().unreadable(requireNonNull(e.getCause()));
      } catch (CsvParseException e) {
        throw unwrap(e);
      }
    }

    /** FastCSV wraps all that is thrown while it parses, its own two complaints included. */
    private RuntimeException unwrap(CsvParseException wrapper) {
      Throwable cause = wrapper.getCause();
      if (cause instanceof CsvParseException complaint) {
        return new BadRow(
            String.valueOf(complaint.getMessage()).contains("closing quote")
                ? "Text follows a closing quote. Close each quoted field and double the quotes"
                    + " inside it, or set CsvOptions.withoutQuotes."
                : RowHandler.tooLong(csv.options().longestRow()));
      }
      if (cause instanceof Error error) {
        throw error;
      }
      return cause instanceof RuntimeException thrown ? thrown : wrapper;
    }
  }
}
