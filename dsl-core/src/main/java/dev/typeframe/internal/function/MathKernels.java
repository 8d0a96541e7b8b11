package dev.typeframe.internal.function;

import dev.typeframe.internal.value.Ordering;
import dev.typeframe.types.DataType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Signs and rounding. */
public final class MathKernels {
  private MathKernels() {}

  /** How many digits to keep after the point, which way to go, and the result's type. */
  public record Rounding(int digits, RoundingMode mode, DataType type) implements Serializable {
    BigDecimal apply(BigDecimal value) {
      return value.setScale(digits, mode);
    }
  }

  public static long absLong(DataType type, long value) {
    return value < 0 ? negateLong(type, value) : value;
  }

  public static double absDouble(double value) {
    return Math.abs(value);
  }

  public static BigDecimal absDecimal(BigDecimal value) {
    return value.abs();
  }

  public static long negateLong(DataType type, long value) {
    return CastKernels.narrow(type, Math.negateExact(value));
  }

  public static double negateDouble(double value) {
    return -value;
  }

  public static BigDecimal negateDecimal(BigDecimal value) {
    return value.negate();
  }

  /** NaN is above all numbers, so its sign is 1. */
  public static long sign(double value) {
    return Integer.signum(Ordering.compareDoubles(value, 0));
  }

  public static boolean isNan(double value) {
    return Double.isNaN(value);
  }

  public static long roundLong(Rounding rounding, long value) {
    long rounded =
        CastKernels.decimalToLong(
            rounding.apply(BigDecimal.valueOf(value)).setScale(0, RoundingMode.UNNECESSARY));
    return CastKernels.narrow(rounding.type, rounded);
  }

  public static BigDecimal roundDecimal(Rounding rounding, BigDecimal value) {
    return DecimalKernels.fit(rounding.type, rounding.apply(value));
  }

  /**
   * Rounds the number as it prints, so that 2.675 gives 2.68 although its bits are a little less.
   */
  public static double roundDouble(Rounding rounding, double value) {
    if (!Double.isFinite(value)) {
      return value;
    }
    return rounding.digits == 0
        ? whole(rounding.mode, value)
        : rounding.apply(BigDecimal.valueOf(value)).doubleValue();
  }

  public static double roundFloat(Rounding rounding, double value) {
    return (float)
        roundDouble(
            rounding,
            rounding.digits == 0 ? value : Double.parseDouble(Float.toString((float) value)));
  }

  private static double whole(RoundingMode mode, double value) {
    double towardsZero = value < 0 ? Math.ceil(value) : Math.floor(value);
    return switch (mode) {
      case FLOOR -> Math.floor(value);
      case CEILING -> Math.ceil(value);
      case HALF_UP ->
          Math.abs(value - towardsZero) >= 0.5 ? towardsZero + Math.signum(value) : towardsZero;
      default -> towardsZero;
    };
  }
}
