package dev.typeframe.internal.function;

/** Arithmetic on integers, which is checked, and on floating-point numbers. */
public final class NumberKernels {
  private NumberKernels() {}

  public static long plusLong(long a, long b) {
    return Math.addExact(a, b);
  }

  public static long minusLong(long a, long b) {
    return Math.subtractExact(a, b);
  }

  public static long timesLong(long a, long b) {
    return Math.multiplyExact(a, b);
  }

  public static long plusInt(long a, long b) {
    return Math.toIntExact(a + b);
  }

  public static long minusInt(long a, long b) {
    return Math.toIntExact(a - b);
  }

  public static long timesInt(long a, long b) {
    return Math.toIntExact(a * b);
  }

  public static double plusDouble(double a, double b) {
    return a + b;
  }

  public static double minusDouble(double a, double b) {
    return a - b;
  }

  public static double timesDouble(double a, double b) {
    return a * b;
  }

  public static double divideDouble(double a, double b) {
    return a / b;
  }

  public static double remainderDouble(double a, double b) {
    return a % b;
  }

  public static double roundToFloat(double value) {
    return (float) value;
  }

  public static double divideLong(long a, long b) {
    checkDivisor(b);
    return (double) a / (double) b;
  }

  public static long quotientLong(long a, long b) {
    checkDivisor(b);
    return b == -1 ? Math.negateExact(a) : a / b;
  }

  public static long quotientInt(long a, long b) {
    return Math.toIntExact(quotientLong(a, b));
  }

  public static long remainderLong(long a, long b) {
    checkDivisor(b);
    return a % b;
  }

  static void checkDivisor(long divisor) {
    if (divisor == 0) {
      throw new ArithmeticException("division by zero");
    }
  }
}
