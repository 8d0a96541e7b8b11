package dev.typeframe.flink.internal.csv;

import dev.typeframe.error.DataException;
import dev.typeframe.flink.internal.files.DataFile;
import org.jspecify.annotations.Nullable;

/** Says what is wrong with the row being read. The reader that catches it adds file and line. */
final class BadRow extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final @Nullable String column;

  BadRow(String problem) {
    this(null, problem);
  }

  BadRow(@Nullable String column, String problem) {
    super(problem, null, false, false);
    this.column = column;
  }

  DataException at(DataFile file, long line) {
    String field = column == null ? "" : ", column '" + column + "'";
    return new DataException(file + ", line " + line + field + ": " + getMessage());
  }
}
