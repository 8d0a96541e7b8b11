package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Arithmetic;
import dev.typeframe.internal.function.Times;

/** A long that is never null. */
public class LongExpr<S>
    extends NonNullLeaf<
        S,
        Long,
        Number,
        LongExpr<S>,
        NullableLong<S>,
        LongExpr<Grouped<S>>,
        NullableLong<Grouped<S>>>
    implements LongArithmetic<S, LongExpr<S>, DecimalExpr<S>, DoubleExpr<S>>,
        NumberFunctions<
            S, Long, LongExpr<S>, IntExpr<S>, LongExpr<S>, DecimalExpr<S>, DoubleExpr<S>>,
        NumberAggregates<
            S,
            Long,
            LongExpr<Grouped<S>>,
            DoubleExpr<Grouped<S>>,
            DoubleExpr<Grouped<S>>,
            NullableDouble<Grouped<S>>>,
        Operand.NonNullLong<S> {
  /** Wraps a term of this type; for generated code. */
  public LongExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.LONG;
  }

  /** Adds another number. */
  public <U extends S> LongExpr<U> plus(Operand.NonNullLong<? super U> other) {
    return new LongExpr<>(Operands.apply(Arithmetic.PLUS, this, other));
  }

  /** Adds another number. */
  public <U extends S> DecimalExpr<U> plus(Operand.NonNullDecimal<? super U> other) {
    return new DecimalExpr<>(Operands.apply(Arithmetic.PLUS, this, other));
  }

  /** Adds another number. */
  public <U extends S> DoubleExpr<U> plus(Operand.NonNullDouble<? super U> other) {
    return new DoubleExpr<>(Operands.inexact(Arithmetic.PLUS, this, other));
  }

  /** Subtracts another number. */
  public <U extends S> LongExpr<U> minus(Operand.NonNullLong<? super U> other) {
    return new LongExpr<>(Operands.apply(Arithmetic.MINUS, this, other));
  }

  /** Subtracts another number. */
  public <U extends S> DecimalExpr<U> minus(Operand.NonNullDecimal<? super U> other) {
    return new DecimalExpr<>(Operands.apply(Arithmetic.MINUS, this, other));
  }

  /** Subtracts another number. */
  public <U extends S> DoubleExpr<U> minus(Operand.NonNullDouble<? super U> other) {
    return new DoubleExpr<>(Operands.inexact(Arithmetic.MINUS, this, other));
  }

  /** Multiplies by another number. */
  public <U extends S> LongExpr<U> times(Operand.NonNullLong<? super U> other) {
    return new LongExpr<>(Operands.apply(Arithmetic.TIMES, this, other));
  }

  /** Multiplies by another number. */
  public <U extends S> DecimalExpr<U> times(Operand.NonNullDecimal<? super U> other) {
    return new DecimalExpr<>(Operands.apply(Arithmetic.TIMES, this, other));
  }

  /** Multiplies by another number. */
  public <U extends S> DoubleExpr<U> times(Operand.NonNullDouble<? super U> other) {
    return new DoubleExpr<>(Operands.inexact(Arithmetic.TIMES, this, other));
  }

  /** Divides by another number. */
  public <U extends S> DoubleExpr<U> dividedBy(Operand.NonNullLong<? super U> other) {
    return new DoubleExpr<>(Operands.apply(Arithmetic.DIVIDE, this, other));
  }

  /** Divides by another number. */
  public <U extends S> DecimalExpr<U> dividedBy(Operand.NonNullDecimal<? super U> other) {
    return new DecimalExpr<>(Operands.apply(Arithmetic.DIVIDE, this, other));
  }

  /** Divides by another number. */
  public <U extends S> DoubleExpr<U> dividedBy(Operand.NonNullDouble<? super U> other) {
    return new DoubleExpr<>(Operands.inexact(Arithmetic.DIVIDE, this, other));
  }

  /** Returns the remainder, with this number's sign, after dividing by another number. */
  public <U extends S> LongExpr<U> mod(Operand.NonNullLong<? super U> other) {
    return new LongExpr<>(Operands.apply(Arithmetic.MOD, this, other));
  }

  /** Divides towards zero by another number. */
  public <U extends S> LongExpr<U> quotient(Operand.NonNullLong<? super U> other) {
    return new LongExpr<>(Operands.apply(Arithmetic.QUOTIENT, this, other));
  }

  /** Reads this as milliseconds since 1970-01-01T00:00Z. */
  public InstantExpr<S> epochMilliToInstant() {
    return Family.INSTANT.apply(Times.OF_EPOCH_MILLI, this);
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> LongExpr<U> over(OverClause<? extends S, U> window) {
    return new LongExpr<>(OverWindow.apply(this, window));
  }

  /** For a count or a ranking in a dynamic frame: orders all rows by the column of this name. */
  public Column over(String orderBy) {
    return dynamic().over(orderBy);
  }
}
