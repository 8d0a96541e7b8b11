package dev.typeframe.internal.function;

import dev.typeframe.types.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Exact arithmetic. The context of each method is its result's type. */
public final class DecimalKernels {
  private DecimalKernels() {}

  /** Rounds half up to the type's scale, and checks the digits before the point. */
  public static BigDecimal fit(DataType type, BigDecimal value) {
    // Looked at before rounding too, which for text such as 1e999999999 would take minutes.
    long wholeDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || wholeDigits < -type.scale()) {
      return BigDecimal.valueOf(0, type.scale());
    }
    if (wholeDigits <= type.precision() - type.scale()) {
      BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
      if (rounded.precision() <= type.precision()) {
        return rounded;
      }
    }
    throw CastKernels.outOfRange(type);
  }

  public static BigDecimal ofLong(DataType type, long value) {
    return fit(type, BigDecimal.valueOf(value));
  }

  /** The factor is for the scaled form, which multiplies the digits by it. */
  public static BigDecimal rescale(DataType type, BigDecimal value, BigDecimal unusedFactor) {
    return fit(type, value);
  }

  public static BigDecimal plus(DataType type, BigDecimal a, BigDecimal b) {
    return fit(type, a.add(b));
  }

  public static BigDecimal minus(DataType type, BigDecimal a, BigDecimal b) {
    return fit(type, a.subtract(b));
  }

  public static BigDecimal times(DataType type, BigDecimal a, BigDecimal b) {
    return fit(type, a.multiply(b));
  }

  public static BigDecimal divide(DataType type, BigDecimal a, BigDecimal b) {
    NumberKernels.checkDivisor(b.signum());
    return fit(type, a.divide(b, type.scale(), RoundingMode.HALF_UP));
  }

  public static BigDecimal remainder(DataType type, BigDecimal a, BigDecimal b) {
    NumberKernels.checkDivisor(b.signum());
    return fit(type, a.remainder(b));
  }
}
