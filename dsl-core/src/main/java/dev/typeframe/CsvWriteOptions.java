package dev.typeframe;

import static java.util.Objects.requireNonNull;

import dev.typeframe.internal.engine.CsvSink;
import dev.typeframe.internal.frame.Relation;
import java.nio.file.Path;
import java.util.Map;

/** How {@code writeCsv} writes. Immutable: each method returns a changed copy. */
public final class CsvWriteOptions {
  private static final CsvWriteOptions DEFAULTS =
      new CsvWriteOptions(CsvSink.Existing.REFUSE, true);

  private final CsvSink.Existing existing;
  private final boolean guardsFormulas;

  private CsvWriteOptions(CsvSink.Existing existing, boolean guardsFormulas) {
    this.existing = existing;
    this.guardsFormulas = guardsFormulas;
  }

  /** Returns the options of a call that is given none. */
  public static CsvWriteOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Replaces the file, or the CSV files in the folder, once all new rows are written. A failure
   * before that leaves the old data. Takes the place of {@link #withAppend}.
   */
  public CsvWriteOptions withOverwrite() {
    return new CsvWriteOptions(CsvSink.Existing.REPLACE, guardsFormulas);
  }

  /** Adds files to those that the folder has. Takes the place of {@link #withOverwrite}. */
  public CsvWriteOptions withAppend() {
    return new CsvWriteOptions(CsvSink.Existing.KEEP, guardsFormulas);
  }

  /**
   * Writes text as it is, for other programs. Otherwise text that a spreadsheet would run as a
   * formula gets an apostrophe before it. The reader has an option of the same name.
   */
  public CsvWriteOptions withoutFormulaGuard() {
    return new CsvWriteOptions(existing, false);
  }

  /** For Typeframe's own use: writes a relation, with these patterns by column. */
  public Job write(Relation relation, Path path, Map<String, String> formats) {
    return new Job(
        relation
            .results()
            .write(new CsvSink(requireNonNull(path, "path"), existing, guardsFormulas, formats)));
  }
}
