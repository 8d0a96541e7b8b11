package dev.typeframe.flink.internal.csv;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvReader.CsvReaderBuilder;
import de.siegmar.fastcsv.reader.FieldModifier;
import de.siegmar.fastcsv.reader.FieldModifiers;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import dev.typeframe.flink.format.CsvOptions;
import java.io.Reader;
import java.io.Serializable;

/** The characters that give a file its structure, and FastCSV's parsers for them. */
record Dialect(char separator, char quote, int longestRow, boolean guardsFormulas)
    implements Serializable {
  /** FastCSV always has a quote, so a file without gets one that is no character of any text. */
  private static final char NO_QUOTE = '\uFFFF';

  /** Room for FastCSV to read ahead of the longest field. */
  private static final int READ_AHEAD = 32 << 10;

  static Dialect of(char separator, CsvOptions options) {
    return new Dialect(
        separator,
        options.hasQuotes() ? '"' : NO_QUOTE,
        options.longestRow(),
        options.guardsFormulas());
  }

  /** Returns the text that a field stands for. */
  String text(String field) {
    return guardsFormulas ? FormulaGuard.remove(field) : field;
  }

  /** Returns whether this goes with decimal commas so often that 1.234 may well be whole. */
  boolean suggestsDecimalComma() {
    return separator == ';';
  }

  /** Returns the parser that defines how a file is read. It allows spaces around quotes. */
  CsvReaderBuilder parser() {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .quoteCharacter(quote)
        .trimWhitespacesAroundQuotes(true)
        .skipEmptyLines(false)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .maxBufferSize(longestRow + READ_AHEAD);
  }

  /** Returns rows as plain texts. */
  CsvReader<String[]> textRows(Reader text) {
    return textRows(text, FieldModifiers.NOP);
  }

  /** Like {@link #textRows(Reader)}, and shows each field to a viewer first. */
  CsvReader<String[]> textRows(Reader text, FieldModifier viewer) {
    int most = longestRow + READ_AHEAD;
    return parser()
        .build(
            StringArrayHandler.of(
                limits ->
                    limits
                        .fieldModifier(viewer)
                        .maxFields(most)
                        .maxFieldSize(most)
                        .maxRecordSize(most)),
            text);
  }
}
