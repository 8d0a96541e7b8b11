package dev.typeframe.flink.format;

import static java.util.Objects.requireNonNull;

import dev.typeframe.error.PlanException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How to read CSV files. Most files need none of this: the reader works out what the file shows,
 * and where that leaves doubt, its error names the option to set. Immutable.
 */
public final class CsvOptions implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final int DEFAULT_LONGEST_ROW = 1_000_000;
  private static final int LONGEST_POSSIBLE_ROW = 250_000_000;

  private enum Option {
    SEPARATOR,
    CHARSET,
    DECIMAL_MARK,
    DATE_ORDER,
    FORMATS,
    NULL_TEXTS,
    NO_HEADER,
    NO_QUOTES,
    NO_TRIMMING,
    NO_FORMULA_GUARD,
    LONGEST_ROW
  }

  private final Map<Option, Object> values;

  private CsvOptions(Map<Option, Object> values) {
    this.values = values;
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

  /** Sets the encoding of files that have no byte-order mark. Otherwise it is UTF-8. */
  public CsvOptions withCharset(Charset charset) {
    return with(Option.CHARSET, charset.name());
  }

  /**
   * Sets whether a point or a comma starts a number's fraction; the other may group thousands.
   * Otherwise each file's numbers must show it.
   *
   * @throws PlanException if it is neither
   */
  public CsvOptions withDecimalMark(char mark) {
    require(mark == '.' || mark == ',', "A decimal mark is '.' or ',', not '" + mark + "'.");
    return with(Option.DECIMAL_MARK, mark);
  }

  /** Sets how to read a date such as 03/04/2021. Otherwise each file's dates must show it. */
  public CsvOptions withDateOrder(DateOrder order) {
    return with(Option.DATE_ORDER, order);
  }

  /**
   * Sets the {@link java.time.format.DateTimeFormatter} pattern of a date or time column, in place
   * of any that {@code @Column(format)} gives. Names of months and days are English.
   */
  public CsvOptions withFormat(String column, String pattern) {
    Map<String, String> formats = new HashMap<>(formats());
    formats.put(column, pattern);
    return with(Option.FORMATS, Map.copyOf(formats));
  }

  /** Sets texts, such as {@code NA}, that mean null. Quoted in a text column, they stay text. */
  public CsvOptions withNullTexts(String... texts) {
    return with(Option.NULL_TEXTS, List.of(texts));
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

  /**
   * Sets how many characters a row may have, in place of 1,000,000.
   *
   * @throws PlanException if it is not from 1 to 250,000,000
   */
  public CsvOptions withLongestRow(int characters) {
    require(
        characters > 0 && characters <= LONGEST_POSSIBLE_ROW,
        "The longest row has from 1 to 250,000,000 characters, not " + characters + ".");
    return with(Option.LONGEST_ROW, characters);
  }

  /** Returns the separator, if it is set. */
  public Optional<Character> separator() {
    return get(Option.SEPARATOR);
  }

  /** Returns the encoding of files that have no byte-order mark. */
  public Charset charset() {
    return this.<String>get(Option.CHARSET).map(Charset::forName).orElse(StandardCharsets.UTF_8);
  }

  /** Returns the decimal mark, if it is set. */
  public Optional<Character> decimalMark() {
    return get(Option.DECIMAL_MARK);
  }

  /** Returns the order of day and month, if it is set. */
  public Optional<DateOrder> dateOrder() {
    return get(Option.DATE_ORDER);
  }

  /** Returns the patterns that are set, by column. */
  public Map<String, String> formats() {
    return this.<Map<String, String>>get(Option.FORMATS).orElse(Map.of());
  }

  /** Returns the texts that mean null, besides the empty one. */
  public List<String> nullTexts() {
    return this.<List<String>>get(Option.NULL_TEXTS).orElse(List.of());
  }

  /** Returns whether files have a header. */
  public boolean hasHeader() {
    return !values.containsKey(Option.NO_HEADER);
  }

  /** Returns whether quotes enclose fields. */
  public boolean hasQuotes() {
    return !values.containsKey(Option.NO_QUOTES);
  }

  /** Returns whether unquoted text loses the spaces around it. */
  public boolean trims() {
    return !values.containsKey(Option.NO_TRIMMING);
  }

  /** Returns whether text loses the apostrophe that keeps it from being a formula. */
  public boolean guardsFormulas() {
    return !values.containsKey(Option.NO_FORMULA_GUARD);
  }

  /** Returns how many characters a row may have. */
  public int longestRow() {
    return this.<Integer>get(Option.LONGEST_ROW).orElse(DEFAULT_LONGEST_ROW);
  }

  @SuppressWarnings("unchecked") // Each option is set and read in one place, with one type.
  private <T> Optional<T> get(Option option) {
    return Optional.ofNullable((T) values.get(option));
  }

  private CsvOptions with(Option option, Object value) {
    Map<Option, Object> changed = new EnumMap<>(Option.class);
    changed.putAll(values);
    changed.put(option, requireNonNull(value));
    return new CsvOptions(changed);
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new PlanException(message);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CsvOptions that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return "CsvOptions" + values;
  }
}
