package dev.typeframe.flink.internal.text;

import dev.typeframe.types.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The narrowest type that holds some texts as numbers and loses nothing of them. */
final class NumberGuess {
  /** Any number of so many digits comes back from a double as it was. */
  private static final int DOUBLE_DIGITS = 15;

  /** Such as 007 or +4912345: a code, whose first characters a number would lose. */
  private static final Pattern CODE = Pattern.compile("-?0\\d.*|\\+\\d+");

  private boolean possible = true;
  private boolean hasDigits;
  private boolean hasFraction;
  private boolean isScientific;
  private boolean fitsLong = true;
  private boolean fitsDouble = true;
  private int wholeDigits;
  private int scale;

  NumberGuess copy() {
    NumberGuess copy = new NumberGuess();
    copy.possible = possible;
    copy.hasDigits = hasDigits;
    copy.hasFraction = hasFraction;
    copy.isScientific = isScientific;
    copy.fitsLong = fitsLong;
    copy.fitsDouble = fitsDouble;
    copy.wholeDigits = wholeDigits;
    copy.scale = scale;
    return copy;
  }

  boolean isPossible() {
    return possible;
  }

  void ruleOut() {
    possible = false;
  }

  void add(String text, char mark) {
    if (!possible) {
      return;
    }
    long whole = PlainText.scaled(text.toCharArray(), 0, text.length(), '0', 0);
    String plain = whole == PlainText.NONE ? NumberSpelling.plain(text, mark) : text;
    if (plain == null) {
      possible = NumberSpelling.nonFinite(text) != null;
      isScientific = true;
    } else if (text.charAt(0) <= '0' && CODE.matcher(text).matches()) {
      possible = false;
    } else {
      isScientific |= plain.indexOf('e') >= 0 || plain.indexOf('E') >= 0;
      add(new BigDecimal(plain));
    }
  }

  private void add(BigDecimal number) {
    hasDigits = true;
    hasFraction |= number.scale() > 0;
    scale = Math.max(scale, number.scale());
    wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
    if (number.precision() > DOUBLE_DIGITS || isScientific) {
      double nearest = number.doubleValue();
      possible = Double.isFinite(nearest) && (nearest != 0 || number.signum() == 0);
      fitsLong &= number.unscaledValue().bitLength() < Long.SIZE;
      fitsDouble &=
          possible
              && new BigDecimal(nearest, new MathContext(number.precision())).compareTo(number)
                  == 0;
    }
  }

  /** Returns the type, or null if the texts are better left as they are. */
  @Nullable DataType type() {
    if (!possible || !hasDigits) {
      return null;
    }
    if (isScientific || (hasFraction && fitsDouble)) {
      return DataType.DOUBLE;
    }
    if (!hasFraction && fitsLong) {
      return DataType.LONG;
    }
    return wholeDigits + scale <= DataType.MAX_PRECISION
        ? DataType.decimal(DataType.MAX_PRECISION, scale)
        : null;
  }
}
