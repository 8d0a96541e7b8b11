package dev.typeframe.internal.sql;

import java.util.Locale;

/**
 * One word, value or symbol of SQL text.
 *
 * @param text the content, without quotes
 * @param start the offset of its first character
 */
record Token(Type type, String text, int start) {
  enum Type {
    WORD,
    QUOTED_NAME,
    TEXT,
    NUMBER,
    SYMBOL,
    END
  }

  /** Returns whether this is the symbol, or the keyword in any case. */
  boolean is(String expected) {
    return (type == Type.WORD || type == Type.SYMBOL) && text.equalsIgnoreCase(expected);
  }

  String upperCase() {
    return text.toUpperCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return type == Type.END ? "the end" : "'" + text + "'";
  }
}
