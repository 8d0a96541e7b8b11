package dev.typeframe.flink.internal.csv;

/**
 * Keeps a spreadsheet from running text as a formula. Text that starts with =, +, - or @, after any
 * apostrophes, is written with one apostrophe more, so that reading can undo it exactly.
 */
public final class FormulaGuard {
  private FormulaGuard() {}

  public static String add(String text) {
    return isFormulaAfterApostrophes(text) ? "'" + text : text;
  }

  static String remove(String text) {
    return text.startsWith("'") && isFormulaAfterApostrophes(text) ? text.substring(1) : text;
  }

  private static boolean isFormulaAfterApostrophes(String text) {
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next != '\'') {
        return next == '=' || next == '+' || next == '-' || next == '@';
      }
    }
    return false;
  }
}
