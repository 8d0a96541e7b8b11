package dev.typeframe.internal.function;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Kernel;
import dev.typeframe.internal.expression.Operation;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Kind;
import java.math.RoundingMode;
import java.util.stream.IntStream;

/** Signs, rounding and the functions of real numbers. */
public final class Maths {
  public static final Operation ABS = signed("abs");
  public static final Operation NEGATE = signed("negate");
  public static final Operation SIGN =
      Definition.of("sign", 1, use -> use.call(kernel("sign"), DataType.INT, use.asDouble(0)));

  /** A number, then optionally the constant number of digits to keep after the point. */
  public static final Operation ROUND = rounding("round", RoundingMode.HALF_UP);

  public static final Operation FLOOR = rounding("floor", RoundingMode.FLOOR);
  public static final Operation CEIL = rounding("ceil", RoundingMode.CEILING);
  public static final Operation TRUNCATE = rounding("truncate", RoundingMode.DOWN);
  public static final Operation SQRT = real("sqrt", "sqrt", 1);
  public static final Operation EXP = real("exp", "exp", 1);
  public static final Operation LN = real("ln", "log", 1);
  public static final Operation LOG10 = real("log10", "log10", 1);
  public static final Operation POW = real("pow", "pow", 2);
  public static final Operation SIN = real("sin", "sin", 1);
  public static final Operation COS = real("cos", "cos", 1);
  public static final Operation TAN = real("tan", "tan", 1);
  public static final Operation ASIN = real("asin", "asin", 1);
  public static final Operation ACOS = real("acos", "acos", 1);
  public static final Operation ATAN = real("atan", "atan", 1);
  public static final Operation IS_NAN =
      Definition.of(
          "isNan", 1, use -> use.call(kernel("isNan"), DataType.BOOLEAN, use.asDouble(0)));

  private Maths() {}

  /** StrictMath gives the same bits on every machine, so results can be keys. */
  private static Operation real(String name, String method, int count) {
    return Definition.of(
        name,
        count,
        use ->
            use.call(
                Kernel.of(StrictMath.class, method),
                DataType.DOUBLE,
                IntStream.range(0, count).mapToObj(use::asDouble).toList()));
  }

  private static Operation signed(String name) {
    return Definition.of(
        name,
        1,
        use -> {
          Expression value = use.quantity(0);
          Kind kind = use.kind(0);
          Kernel kernel =
              kind.isFloating() || kind == Kind.DECIMAL
                  ? kernel(name + (kind.isFloating() ? "Double" : "Decimal"))
                  : kernel(name + "Long").withContext(value.type().notNull()).failing(true);
          return use.call(kernel, value.type(), value);
        });
  }

  private static Operation rounding(String name, RoundingMode mode) {
    return new Definition(name, 1, 2, use -> round(mode, use));
  }

  private static Expression round(RoundingMode mode, Arguments use) {
    Expression value = use.number(0);
    long digits = use.size() == 2 ? use.constantInteger(1) : 0;
    if (digits < -DataType.MAX_PRECISION || digits > DataType.MAX_PRECISION) {
      throw use.refuse("the number of digits must be from -38 to 38");
    }
    DataType type = value.type().notNull();
    if (!type.kind().isFloating() && digits >= type.scale()) {
      return value;
    }
    int whole = Decimals.wholeDigits(type) + 1;
    int scale = (int) Math.max(0, digits);
    // Rounding 4 up to the hundreds has more digits than one carry gives.
    int needed = mode == RoundingMode.HALF_UP ? whole : Math.max(whole, 1 - (int) digits);
    DataType result = type.kind() == Kind.DECIMAL ? Decimals.type(needed, scale) : type;
    Kernel kernel =
        switch (type.kind()) {
          case FLOAT -> kernel("roundFloat");
          case DOUBLE -> kernel("roundDouble");
          case DECIMAL -> kernel("roundDecimal").failing(!Decimals.fits(needed, scale));
          default -> kernel("roundLong").failing(true);
        };
    MathKernels.Rounding rounding = new MathKernels.Rounding((int) digits, mode, result);
    return use.callShowing(digits, kernel.withContext(rounding), result, value);
  }

  private static Kernel kernel(String method) {
    return Kernel.of(MathKernels.class, method);
  }
}
