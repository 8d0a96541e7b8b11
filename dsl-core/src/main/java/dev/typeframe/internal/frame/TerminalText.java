package dev.typeframe.internal.frame;

import java.util.Arrays;

/** Measures text in the cells of a terminal, and keeps it from moving the cursor. */
final class TerminalText {
  private static final String ELLIPSIS = "...";

  /** The first and last code point of each main block of double-width characters, in order. */
  private static final int[] WIDE = {
    0x1100, 0x115F, 0x231A, 0x231B, 0x2614, 0x2615, 0x2705, 0x2705, 0x2728, 0x2728, 0x274C, 0x274C,
    0x2B50, 0x2B50, 0x2E80, 0x303E, 0x3041, 0xA4CF, 0xA960, 0xA97F, 0xAC00, 0xD7A3, 0xF900, 0xFAFF,
    0xFE10, 0xFE19, 0xFE30, 0xFE6F, 0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x16FE0, 0x1B2FF, 0x1F200,
    0x1F64F, 0x1F680, 0x1F6FF, 0x1F7E0, 0x1F7F0, 0x1F900, 0x1F9FF, 0x1FA70, 0x1FAFF, 0x20000,
    0x3FFFD
  };

  private TerminalText() {}

  /** Returns the text with invisible characters escaped, cut short if it is wider than allowed. */
  static String fit(String text, int widest) {
    StringBuilder shown = new StringBuilder();
    int width = 0;
    int cut = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      String visible = escape(text.codePointAt(i));
      width += width(visible);
      if (width > widest) {
        return shown.substring(0, cut) + ELLIPSIS;
      }
      shown.append(visible);
      if (width + ELLIPSIS.length() <= widest) {
        cut = shown.length();
      }
    }
    return shown.toString();
  }

  /** Returns how many cells text that {@link #fit} returned takes. */
  static int width(String text) {
    return text.codePoints().map(TerminalText::cells).sum();
  }

  private static int cells(int codePoint) {
    int type = Character.getType(codePoint);
    if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK) {
      return 0;
    }
    int found = Arrays.binarySearch(WIDE, codePoint);
    boolean insideBlock = found >= 0 || (-found - 1) % 2 == 1;
    return insideBlock ? 2 : 1;
  }

  private static String escape(int codePoint) {
    return switch (codePoint) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default ->
          isInvisible(codePoint) ? "\\u%04x".formatted(codePoint) : Character.toString(codePoint);
    };
  }

  private static boolean isInvisible(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }
}
