package dev.typeframe.internal.value;

import static java.util.Objects.requireNonNull;

import dev.typeframe.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Decimals as scaled longs. A decimal whose digits fit a long is always held as that long. Any
 * other is marked {@link #WIDE} and has its {@code BigDecimal} beside the mark.
 */
public final class Scaled {
  /** Stands for a value that does not fit. */
  public static final long WIDE = Long.MIN_VALUE;

  /** The most digits that always fit. */
  public static final int LONG_DIGITS = 18;

  private Scaled() {}

  /** Returns whether some values of the type do not fit. */
  public static boolean mayBeWide(DataType type) {
    return type.precision() > LONG_DIGITS;
  }

  /** Returns the digits of a value, or {@link #WIDE}. */
  public static long of(BigDecimal value) {
    if (value.precision() <= LONG_DIGITS) {
      return value.scaleByPowerOfTen(value.scale()).longValue();
    }
    BigInteger digits = value.unscaledValue();
    return digits.bitLength() < Long.SIZE ? digits.longValue() : WIDE;
  }

  /** Returns the value that a long and the object beside it stand for. */
  public static BigDecimal toDecimal(long scaled, @Nullable Object wide, int scale) {
    return scaled == WIDE ? (BigDecimal) requireNonNull(wide) : BigDecimal.valueOf(scaled, scale);
  }

  /** Adds values of one scale; {@link #WIDE} if either is, or if the sum does not fit. */
  public static long plus(long a, long b) {
    long sum = a + b;
    return ((a ^ sum) & (b ^ sum)) < 0 || a == WIDE || b == WIDE ? WIDE : sum;
  }

  /** Subtracts as {@link #plus} adds. */
  public static long minus(long a, long b) {
    return plus(a, -b);
  }

  /** Multiplies; {@link #WIDE} if either is, or if the product does not fit. */
  public static long times(long a, long b) {
    long product = a * b;
    return Math.multiplyHigh(a, b) != product >> 63 || a == WIDE || b == WIDE ? WIDE : product;
  }
}
