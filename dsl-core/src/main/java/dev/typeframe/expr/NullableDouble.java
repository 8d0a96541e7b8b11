package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Maths;

/** A double or float that may be null. */
public class NullableDouble<S>
    extends NullableLeaf<
        S, Double, Number, NullableDouble<S>, DoubleExpr<S>, NullableDouble<Grouped<S>>>
    implements DoubleArithmetic<S, NullableDouble<S>>,
        NumberFunctions<
            S,
            Double,
            NullableDouble<S>,
            NullableInt<S>,
            NullableLong<S>,
            NullableDecimal<S>,
            NullableDouble<S>>,
        NumberAggregates<
            S,
            Double,
            NullableDouble<Grouped<S>>,
            NullableDouble<Grouped<S>>,
            NullableDouble<Grouped<S>>,
            NullableDouble<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public NullableDouble(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.DOUBLE;
  }

  /** Replaces null with a value. */
  public DoubleExpr<S> orElse(double value) {
    return orElseValue(value);
  }

  /** Tests for NaN. */
  public NullableBool<S> isNan() {
    return Family.BOOL.apply(Maths.IS_NAN, this);
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> NullableDouble<U> over(OverClause<? extends S, U> window) {
    return new NullableDouble<>(OverWindow.apply(this, window));
  }
}
