package dev.typeframe.expr;

import dev.typeframe.internal.function.Arithmetic;
import dev.typeframe.internal.function.Conversions;
import dev.typeframe.types.DataType;

/**
 * What all numbers offer. {@code R} is this class; the later type parameters are an int, a long, a
 * decimal and a double that are null where this is.
 */
public interface NumberFunctions<S, T, R, I, L, M, D> extends Expr<S, T> {
  /** Adds a dynamic expression. */
  default Column plus(Column other) {
    return new Column(Operands.apply(Arithmetic.PLUS, this, other));
  }

  /** Subtracts a dynamic expression. */
  default Column minus(Column other) {
    return new Column(Operands.apply(Arithmetic.MINUS, this, other));
  }

  /** Multiplies by a dynamic expression. */
  default Column times(Column other) {
    return new Column(Operands.apply(Arithmetic.TIMES, this, other));
  }

  /** Divides by a dynamic expression. */
  default Column dividedBy(Column other) {
    return new Column(Operands.apply(Arithmetic.DIVIDE, this, other));
  }

  /** Converts to an int, dropping any fraction. A value that does not fit fails the job. */
  default I toInt() {
    return Family.INT.apply(Conversions.cast(DataType.INT), this);
  }

  /** Converts to a short, as {@link #toInt} does to an int. */
  default I toShort() {
    return Family.INT.apply(Conversions.cast(DataType.SHORT), this);
  }

  /** Converts to a byte, as {@link #toInt} does to an int. */
  default I toByte() {
    return Family.INT.apply(Conversions.cast(DataType.BYTE), this);
  }

  /** Converts to a long, as {@link #toInt} does to an int. */
  default L toLong() {
    return Family.LONG.apply(Conversions.cast(DataType.LONG), this);
  }

  /** Converts to the nearest double. */
  default D toDouble() {
    return Family.DOUBLE.apply(Conversions.cast(DataType.DOUBLE), this);
  }

  /** Converts to the nearest float. A value beyond a float's range fails the job. */
  default D toFloat() {
    return Family.DOUBLE.apply(Conversions.cast(DataType.FLOAT), this);
  }

  /** Converts to a decimal, rounding half up. Too many whole digits fail the job. */
  default M toDecimal(int precision, int scale) {
    return Family.DECIMAL.apply(Conversions.cast(DataType.decimal(precision, scale)), this);
  }
}
