package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Arithmetic;
import dev.typeframe.internal.function.Maths;

/** A double or float that is never null. */
public class DoubleExpr<S>
    extends NonNullLeaf<
        S,
        Double,
        Number,
        DoubleExpr<S>,
        NullableDouble<S>,
        DoubleExpr<Grouped<S>>,
        NullableDouble<Grouped<S>>>
    implements DoubleArithmetic<S, DoubleExpr<S>>,
        NumberFunctions<
            S, Double, DoubleExpr<S>, IntExpr<S>, LongExpr<S>, DecimalExpr<S>, DoubleExpr<S>>,
        NumberAggregates<
            S,
            Double,
            DoubleExpr<Grouped<S>>,
            DoubleExpr<Grouped<S>>,
            DoubleExpr<Grouped<S>>,
            NullableDouble<Grouped<S>>>,
        Operand.NonNullDouble<S> {
  /** Wraps a term of this type; for generated code. */
  public DoubleExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.DOUBLE;
  }

  /** Adds another number. */
  public <U extends S> DoubleExpr<U> plus(Operand.NonNullDouble<? super U> other) {
    return new DoubleExpr<>(Operands.inexact(Arithmetic.PLUS, this, other));
  }

  /** Subtracts another number. */
  public <U extends S> DoubleExpr<U> minus(Operand.NonNullDouble<? super U> other) {
    return new DoubleExpr<>(Operands.inexact(Arithmetic.MINUS, this, other));
  }

  /** Multiplies by another number. */
  public <U extends S> DoubleExpr<U> times(Operand.NonNullDouble<? super U> other) {
    return new DoubleExpr<>(Operands.inexact(Arithmetic.TIMES, this, other));
  }

  /** Divides by another number. */
  public <U extends S> DoubleExpr<U> dividedBy(Operand.NonNullDouble<? super U> other) {
    return new DoubleExpr<>(Operands.inexact(Arithmetic.DIVIDE, this, other));
  }

  /** Returns the remainder, with this number's sign, after dividing by another number. */
  public <U extends S> DoubleExpr<U> mod(Operand.NonNullDouble<? super U> other) {
    return new DoubleExpr<>(Operands.inexact(Arithmetic.MOD, this, other));
  }

  /** Tests for NaN. */
  public BoolExpr<S> isNan() {
    return Family.BOOL.apply(Maths.IS_NAN, this);
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> DoubleExpr<U> over(OverClause<? extends S, U> window) {
    return new DoubleExpr<>(OverWindow.apply(this, window));
  }
}
