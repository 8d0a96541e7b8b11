package dev.typeframe.expr;

import dev.typeframe.internal.function.Json;
import dev.typeframe.internal.function.Patterns;
import dev.typeframe.internal.function.Texts;

/**
 * What text offers. Positions and lengths count code points, and positions start at 0.
 *
 * @param <X> this class
 * @param <N> this class if it allows null
 * @param <B> a condition that is null where this is
 * @param <I> an int that is null where this is
 * @param <L> a list of text that is null where this is
 * @param <A> text that can be an operand
 * @param <P> an integer that can be an operand
 */
public interface TextFunctions<S, T, X, N, B, I, L, A extends Expr<?, ?>, P>
    extends BytesFunctions<S, T, X, I> {
  /** Changes to upper case, whatever the JVM's locale. */
  default X upper() {
    return Family.TEXT.apply(Texts.UPPER, this);
  }

  /** Changes to lower case, whatever the JVM's locale. */
  default X lower() {
    return Family.TEXT.apply(Texts.LOWER, this);
  }

  /** Removes white space from both ends. */
  default X trim() {
    return Family.TEXT.apply(Texts.TRIM, this);
  }

  /** Removes white space from the start. */
  default X trimStart() {
    return Family.TEXT.apply(Texts.TRIM_START, this);
  }

  /** Removes white space from the end. */
  default X trimEnd() {
    return Family.TEXT.apply(Texts.TRIM_END, this);
  }

  /** Reverses the code points. */
  default X reverse() {
    return Family.TEXT.apply(Texts.REVERSE, this);
  }

  /** Tests for having no characters. */
  default B isEmpty() {
    return Family.BOOL.apply(Texts.IS_EMPTY, this);
  }

  /** Appends other text. */
  default X concat(String other) {
    return Family.TEXT.apply(Texts.CONCAT, this, other);
  }

  /** Appends other text. */
  default X concat(A other) {
    return Family.TEXT.apply(Texts.CONCAT, this, other);
  }

  /** Appends a dynamic expression. */
  default Column concat(Column other) {
    return new Column(Operands.apply(Texts.CONCAT, this, other));
  }

  /** Tests for containing other text. */
  default B contains(String other) {
    return Family.BOOL.apply(Texts.CONTAINS, this, other);
  }

  /** Tests for containing other text. */
  default B contains(A other) {
    return Family.BOOL.apply(Texts.CONTAINS, this, other);
  }

  /** Tests for starting with other text. */
  default B startsWith(String other) {
    return Family.BOOL.apply(Texts.STARTS_WITH, this, other);
  }

  /** Tests for starting with other text. */
  default B startsWith(A other) {
    return Family.BOOL.apply(Texts.STARTS_WITH, this, other);
  }

  /** Tests for ending with other text. */
  default B endsWith(String other) {
    return Family.BOOL.apply(Texts.ENDS_WITH, this, other);
  }

  /** Tests for ending with other text. */
  default B endsWith(A other) {
    return Family.BOOL.apply(Texts.ENDS_WITH, this, other);
  }

  /** Returns the first position of other text, or -1. */
  default I indexOf(String other) {
    return Family.INT.apply(Texts.INDEX_OF, this, other);
  }

  /** Returns the first position of other text, or -1. */
  default I indexOf(A other) {
    return Family.INT.apply(Texts.INDEX_OF, this, other);
  }

  /**
   * Tests against a pattern in which % is any text and _ any one character. Nothing is an escape.
   */
  default B like(String pattern) {
    return Family.BOOL.apply(Patterns.LIKE, this, pattern);
  }

  /**
   * Tests against a pattern in which % is any text and _ any one character. Nothing is an escape.
   */
  default B like(A pattern) {
    return Family.BOOL.apply(Patterns.LIKE, this, pattern);
  }

  /** Like {@link #like(String)}; the character after an {@code escape} stands for itself. */
  default B like(String pattern, char escape) {
    return Family.BOOL.apply(Patterns.LIKE, this, pattern, escape);
  }

  /** Keeps the text from a position on. */
  default X substring(int from) {
    return Family.TEXT.apply(Texts.SUBSTRING, this, from);
  }

  /** Keeps what there is from position {@code from} up to, but without, {@code to}. */
  default X substring(int from, int to) {
    return Family.TEXT.apply(Texts.SUBSTRING, this, from, to);
  }

  /** Keeps at most this many characters from the start. */
  default X left(int count) {
    return Family.TEXT.apply(Texts.LEFT, this, count);
  }

  /** Keeps at most this many characters from the end. */
  default X right(int count) {
    return Family.TEXT.apply(Texts.RIGHT, this, count);
  }

  /** Repeats the text, up to 100 million characters. */
  default X repeat(int times) {
    return Family.TEXT.apply(Texts.REPEAT, this, times);
  }

  /** Keeps the text from a position on. */
  default X substring(P from) {
    return Family.TEXT.apply(Texts.SUBSTRING, this, from);
  }

  /** Keeps what there is from position {@code from} up to, but without, {@code to}. */
  default X substring(P from, P to) {
    return Family.TEXT.apply(Texts.SUBSTRING, this, from, to);
  }

  /** Keeps at most this many characters from the start. */
  default X left(P count) {
    return Family.TEXT.apply(Texts.LEFT, this, count);
  }

  /** Keeps at most this many characters from the end. */
  default X right(P count) {
    return Family.TEXT.apply(Texts.RIGHT, this, count);
  }

  /** Repeats the text, up to 100 million characters. */
  default X repeat(P times) {
    return Family.TEXT.apply(Texts.REPEAT, this, times);
  }

  /** Fills the start up to a length. Longer text stays whole. */
  default X padStart(int length, String filler) {
    return Family.TEXT.apply(Texts.PAD_START, this, length, filler);
  }

  /** Fills the end up to a length. Longer text stays whole. */
  default X padEnd(int length, String filler) {
    return Family.TEXT.apply(Texts.PAD_END, this, length, filler);
  }

  /** Replaces every occurrence of plain text. */
  default X replace(String part, String replacement) {
    return Family.TEXT.apply(Texts.REPLACE, this, part, replacement);
  }

  /** Replaces every occurrence of plain text. */
  default X replace(A part, A replacement) {
    return Family.TEXT.apply(Texts.REPLACE, this, part, replacement);
  }

  /** Cuts at plain text, keeping empty pieces. An empty separator gives each character. */
  default L split(String separator) {
    return Family.TEXT_LIST.apply(Texts.SPLIT, this, separator);
  }

  /** Tests whether the whole text matches a {@link java.util.regex.Pattern}. */
  default B matches(String regex) {
    return Family.BOOL.apply(Patterns.MATCHES, this, regex);
  }

  /** Tests whether any part matches a regular expression. */
  default B containsMatch(String regex) {
    return Family.BOOL.apply(Patterns.CONTAINS_MATCH, this, regex);
  }

  /** Returns a group of the first match, where 0 is the whole match; null if there is none. */
  default N extract(String regex, int group) {
    return Family.TEXT.applyOrNull(Patterns.EXTRACT, this, regex, group);
  }

  /** Returns a group of each match in which it takes part. */
  default L extractAll(String regex, int group) {
    return Family.TEXT_LIST.apply(Patterns.EXTRACT_ALL, this, regex, group);
  }

  /** Replaces every match; {@code $1} in the replacement is the first group. */
  default X replaceAll(String regex, String replacement) {
    return Family.TEXT.apply(Patterns.REPLACE_ALL, this, regex, replacement);
  }

  /** Tests for being one JSON value. The other JSON functions fail the job on text that is not. */
  default B isJson() {
    return Family.BOOL.apply(Json.IS_JSON, this);
  }

  /**
   * Returns the string, number or boolean at a path such as {@code $.items[0].name}; null if there
   * is none.
   */
  default N jsonValue(String path) {
    return Family.TEXT.applyOrNull(Json.VALUE, this, path);
  }

  /** Returns whatever is at a path, as JSON text; null if there is nothing. */
  default N jsonQuery(String path) {
    return Family.TEXT.applyOrNull(Json.QUERY, this, path);
  }

  /** Tests whether anything, even a JSON null, is at a path. */
  default B jsonExists(String path) {
    return Family.BOOL.apply(Json.EXISTS, this, path);
  }
}
