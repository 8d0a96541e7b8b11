package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Arithmetic;
import java.math.BigDecimal;

/** A decimal that is never null. */
public class DecimalExpr<S>
    extends NonNullLeaf<
        S,
        BigDecimal,
        Number,
        DecimalExpr<S>,
        NullableDecimal<S>,
        DecimalExpr<Grouped<S>>,
        NullableDecimal<Grouped<S>>>
    implements DecimalArithmetic<S, DecimalExpr<S>>,
        NumberFunctions<
            S, BigDecimal, DecimalExpr<S>, IntExpr<S>, LongExpr<S>, DecimalExpr<S>, DoubleExpr<S>>,
        NumberAggregates<
            S,
            BigDecimal,
            DecimalExpr<Grouped<S>>,
            DecimalExpr<Grouped<S>>,
            DoubleExpr<Grouped<S>>,
            NullableDouble<Grouped<S>>>,
        Operand.NonNullDecimal<S> {
  /** Wraps a term of this type; for generated code. */
  public DecimalExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.DECIMAL;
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
  public <U extends S> DecimalExpr<U> minus(Operand.NonNullDecimal<? super U> other) {
    return new DecimalExpr<>(Operands.apply(Arithmetic.MINUS, this, other));
  }

  /** Subtracts another number. */
  public <U extends S> DoubleExpr<U> minus(Operand.NonNullDouble<? super U> other) {
    return new DoubleExpr<>(Operands.inexact(Arithmetic.MINUS, this, other));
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
  public <U extends S> DecimalExpr<U> dividedBy(Operand.NonNullDecimal<? super U> other) {
    return new DecimalExpr<>(Operands.apply(Arithmetic.DIVIDE, this, other));
  }

  /** Divides by another number. */
  public <U extends S> DoubleExpr<U> dividedBy(Operand.NonNullDouble<? super U> other) {
    return new DoubleExpr<>(Operands.inexact(Arithmetic.DIVIDE, this, other));
  }

  /** Returns the remainder, with this number's sign, after dividing by another number. */
  public <U extends S> DecimalExpr<U> mod(Operand.NonNullDecimal<? super U> other) {
    return new DecimalExpr<>(Operands.apply(Arithmetic.MOD, this, other));
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> DecimalExpr<U> over(OverClause<? extends S, U> window) {
    return new DecimalExpr<>(OverWindow.apply(this, window));
  }
}
