package dev.typeframe.flink.internal.files;

import static java.util.Objects.requireNonNull;

import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.internal.source.Source;
import java.net.URI;

/** A source that reads a file or a folder. */
public interface FileSource extends Source {
  URI location();

  /**
   * Checks that a file has the columns, without reading its rows.
   *
   * @throws DataException if it has not
   */
  void checkColumns(DataFile file);

  /**
   * Returns this source after a look at its first file, so that a wrong path or schema fails at the
   * call that gives it.
   *
   * @throws PlanException if there is no file or it lacks a column
   */
  default Source checked() {
    try {
      checkColumns(DataFile.list(location()).get(0));
      return this;
    } catch (DataException e) {
      throw new PlanException(requireNonNull(e.getMessage()), e.getCause());
    }
  }
}
