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
 * Reads the rows between two boundaries: the quick way as far as they are regular, and from there
 * with FastCSV, which alone reports faults.
 */
final class PieceReader implements ChunkReader {
  private final CsvFile csv;
  private final RowType columns;
  private final long start;
  private final long end;

  private @Nullable RegularRows regular;
  private @Nullable Rest rest;

  PieceReader(CsvFile csv, RowType columns, long start, long end) {
    this.csv = csv;
    this.columns = columns;
    this.start = start;
    this.end = end;
    try {
      regular = RegularRows.suit(csv.header()) ? new RegularRows(csv, columns, start, end) : null;
      rest = regular == null ? new Rest(start, 0) : null;
    } catch (IOException e) {
      throw csv.file().unreadable(e);
    }
  }

  @Override
  public @Nullable Chunk next() {
    try {
      if (regular != null) {
        Chunk chunk = regular.next();
        if (chunk != null) {
          return chunk;
        }
        regular.close();
        rest = regular.position() < end ? new Rest(regular.position(), regular.lines()) : null;
        regular = null;
      }
      return rest == null ? null : rest.next();
    } catch (IOException e) {
      throw csv.file().unreadable(e);
    } catch (BadRow fault) {
      throw firstFault(fault);
    }
  }

  /**
   * Reads the file from its start, so that the fault reported is its first, with the true line,
   * however it was cut and whichever task failed.
   */
  private DataException firstFault(BadRow fault) {
    DataFile file = csv.file();
    if (start == csv.header().dataStart() && end == file.length()) {
      return fault.at(file, csv.header().lines() + requireNonNull(rest).line());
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
      if (regular != null) {
        regular.close();
      }
      if (rest != null) {
        rest.text.close();
      }
    } catch (IOException e) {
      throw csv.file().unreadable(e);
    }
  }

  /** The piece from some row on, as FastCSV reads it. */
  private final class Rest {
    final long linesBefore;
    final TextRange text;
    final RowHandler handler;
    final Iterator<Chunk> chunks;

    Rest(long from, long linesBefore) throws IOException {
      this.linesBefore = linesBefore;
      text = new TextRange(csv.file(), csv.header().encoding(), from, end);
      handler = new RowHandler(csv, columns, RowHandler.Mode.FULL, end - from, text::isExhausted);
      chunks = csv.header().dialect().parser().build(handler, text).iterator();
    }

    long line() {
      return linesBefore + handler.line();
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
