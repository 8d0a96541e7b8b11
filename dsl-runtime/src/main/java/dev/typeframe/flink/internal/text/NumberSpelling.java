package dev.typeframe.flink.internal.text;

import dev.typeframe.flink.internal.files.BadValue;
import dev.typeframe.flink.internal.files.Numbers;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Kind;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as people write them: with either decimal mark, grouped thousands and other signs. */
final class NumberSpelling {
  /** More than the digits of any double; arithmetic on a longer number could take very long. */
  private static final int LONGEST = 1100;

  private static final Pattern WITH_POINT = pattern('.', ',');
  private static final Pattern WITH_COMMA = pattern(',', '.');

  private final DataType type;
  private final @Nullable Character mark;
  private final boolean expectsPoint;
  private final TextRules rules;

  NumberSpelling(DataType type, TextRules rules) {
    this.type = type;
    this.rules = rules;
    this.mark = rules.decimalMark();
    this.expectsPoint = !type.kind().isInteger() && !rules.suggestsDecimalComma();
  }

  private static Pattern pattern(char mark, char grouping) {
    return Pattern.compile(
        "(?<whole>[1-9]\\d{0,2}(?<gap>["
            + grouping
            + " '\u2019\u00A0\u202F])\\d{3}(?:\\k<gap>\\d{3}){0,12}|\\d*+)(?:["
            + mark
            + "](?<fraction>\\d*+))?(?<exponent>[eE][+-]?\\d{1,5})?");
  }

  /** Returns a number as Java writes it, or null if the text is none with this decimal mark. */
  static @Nullable String plain(String text, char mark) {
    if (text.isEmpty() || text.length() > LONGEST) {
      return null;
    }
    char first = text.charAt(0);
    char last = text.charAt(text.length() - 1);
    boolean inBrackets = first == '(' && last == ')';
    boolean signedBefore = inBrackets || first == '+' || first == '-' || first == '\u2212';
    boolean signedAfter = inBrackets || (!signedBefore && last == '-');
    Matcher number = (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(text);
    if (!number.region(signedBefore ? 1 : 0, text.length() - (signedAfter ? 1 : 0)).matches()) {
      return null;
    }
    String gap = number.group("gap");
    String whole = gap == null ? number.group("whole") : number.group("whole").replace(gap, "");
    String fraction = Objects.toString(number.group("fraction"), "");
    if (whole.isEmpty() && fraction.isEmpty()) {
      return null;
    }
    String sign = (signedBefore || signedAfter) && first != '+' ? "-" : "";
    return sign + whole + "." + fraction + Objects.toString(number.group("exponent"), "");
  }

  Object parse(String text) {
    if (!type.kind().isFloating()) {
      return Numbers.exact(new BigDecimal(resolve(text)), type);
    }
    Double nonFinite = nonFinite(text);
    return nonFinite == null ? floating(resolve(text)) : nonFinite;
  }

  static @Nullable Double nonFinite(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }

  private String resolve(String text) {
    String settled = mark == null ? null : plain(text, mark);
    if (settled != null) {
      return settled;
    }
    String withPoint = plain(text, '.');
    String withComma = plain(text, ',');
    if (withPoint == null && withComma == null) {
      throw new BadValue("is not a number");
    }
    String option = rules.option("withDecimalMark");
    if (mark != null) {
      throw new BadValue(
          "is not a number in a file whose decimal mark is '"
              + mark
              + "'; correct it, or set "
              + option,
          rules.options().decimalMark().isEmpty());
    }
    if (withPoint == null) {
      throw new BadValue(
          "has a decimal comma, unlike the first rows of the file; set " + option, true);
    }
    if (withComma == null || withComma.equals(withPoint) || (expectsPoint && !text.contains(","))) {
      return withPoint;
    }
    throw new BadValue(
        "could be %s or %s, and no other number settles which; set %s"
            .formatted(new BigDecimal(withPoint), new BigDecimal(withComma), option),
        true);
  }

  private double floating(String number) {
    double value =
        type.kind() == Kind.FLOAT ? Float.parseFloat(number) : Double.parseDouble(number);
    if (Double.isInfinite(value)) {
      throw BadValue.outOfRange(type);
    }
    return value;
  }
}
