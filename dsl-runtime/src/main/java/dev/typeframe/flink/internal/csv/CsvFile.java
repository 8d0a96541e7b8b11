package dev.typeframe.flink.internal.csv;

import dev.typeframe.flink.format.CsvOptions;
import dev.typeframe.flink.internal.files.DataFile;
import dev.typeframe.types.Field;
import java.io.Serializable;

/** One file of a source, with what is settled about it before its rows are read. */
record CsvFile(CsvSource source, DataFile file, Header header, Conventions conventions)
    implements Serializable {

  /**
   * Reads a file's header and first rows.
   *
   * @param mostRows how far to look for a value that settles an ambiguous one
   */
  static CsvFile inspect(CsvSource source, DataFile file, long mostRows) {
    Header header = Header.find(source, file);
    return new CsvFile(source, file, header, Survey.of(source, file, header, mostRows));
  }

  /** Returns how many fields a row has if it leaves none out. */
  int mostFields() {
    return header.width() + (conventions.trailingSeparator() ? 1 : 0);
  }

  /** Returns which field of a row holds a column. */
  int positionOf(Field column) {
    return header.positions().get(source.rowType().indexOf(column.name()));
  }

  CsvOptions options() {
    return source.options();
  }
}
