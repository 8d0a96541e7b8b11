package dev.typeframe.expr;

/**
 * The numbers that arithmetic takes. Each kind also counts as every wider one, in the order int,
 * long, decimal, double, so the compiler picks the narrowest result.
 */
public interface Operand {
  /** A number that widens to int. */
  interface OfInt<S> extends OfLong<S> {}

  /** A number that widens to int and is never null. */
  interface NonNullInt<S> extends OfInt<S>, NonNullLong<S> {}

  /** A number that widens to long. */
  interface OfLong<S> extends OfDecimal<S> {}

  /** A number that widens to long and is never null. */
  interface NonNullLong<S> extends OfLong<S>, NonNullDecimal<S> {}

  /** A number that widens to decimal. */
  interface OfDecimal<S> extends OfDouble<S> {}

  /** A number that widens to decimal and is never null. */
  interface NonNullDecimal<S> extends OfDecimal<S>, NonNullDouble<S> {}

  /** A number that widens to double. */
  interface OfDouble<S> extends Operand {}

  /** A number that widens to double and is never null. */
  interface NonNullDouble<S> extends OfDouble<S> {}
}
