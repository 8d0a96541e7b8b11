package dev.typeframe.flink.format;

import dev.typeframe.error.PlanException;
import java.util.Map;
import java.util.Optional;

/**
 * How to read CSV files. Most files need none of this: the reader works out what the file shows,
 * and where that leaves doubt, its error names the option to set. Immutable.
 */
public final class CsvOptions extends TextOptions<CsvOptions> {
  private static final long serialVersionUID = 1L;

  private CsvOptions(Map<Option, Object> values) {
    super(values);
  }

  /** Returns options with nothing set. */
  public static CsvOptions defaults() {
    return new CsvOptions(Map.of());
  }

  /**
   * Sets the character between fields. Otherwise the header shows whether it is a comma, a
   * semicolon, a tab or a bar.
   *
   * @throws PlanException if it is a quote, a line break or not ASCII
   */
  public CsvOptions withSeparator(char separator) {
    require(
        separator < 128 && "\"\r\n".indexOf(separator) < 0,
        "A separator is an ASCII character other than a quote or a line break.");
    return with(Option.SEPARATOR, separator);
  }

  /**
   * Says that files have no header. Every row then has exactly the schema's columns, in its order,
   * and the separator is a comma unless set.
   */
  public CsvOptions withoutHeader() {
    return with(Option.NO_HEADER, true);
  }

  /** Says that a quote is a character like any other, so that no field holds a separator. */
  public CsvOptions withoutQuotes() {
    return with(Option.NO_QUOTES, true);
  }

  /** Keeps the spaces around unquoted text. Quoted text always keeps them. */
  public CsvOptions withoutTrimming() {
    return with(Option.NO_TRIMMING, true);
  }

  /**
   * Keeps every apostrophe, for files from other programs. Otherwise text loses the one that the
   * writer puts before =, +, - and @.
   */
  public CsvOptions withoutFormulaGuard() {
    return with(Option.NO_FORMULA_GUARD, true);
  }

  /** Returns the separator, if it is set. */
  public Optional<Character> separator() {
    return get(Option.SEPARATOR);
  }

  /** Returns whether files have a header. */
  public boolean hasHeader() {
    return !has(Option.NO_HEADER);
  }

  /** Returns whether quotes enclose fields. */
  public boolean hasQuotes() {
    return !has(Option.NO_QUOTES);
  }

  /** Returns whether unquoted text loses the spaces around it. */
  public boolean trims() {
    return !has(Option.NO_TRIMMING);
  }

  /** Returns whether text loses the apostrophe that keeps it from being a formula. */
  public boolean guardsFormulas() {
    return !has(Option.NO_FORMULA_GUARD);
  }

  @Override
  CsvOptions of(Map<Option, Object> values) {
    return new CsvOptions(values);
  }
}
