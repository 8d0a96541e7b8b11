package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.math.BigDecimal;

/** A decimal that may be null. */
public class NullableDecimal<S>
    extends NullableLeaf<
        S, BigDecimal, Number, NullableDecimal<S>, DecimalExpr<S>, NullableDecimal<Grouped<S>>>
    implements DecimalArithmetic<S, NullableDecimal<S>>,
        NumberFunctions<
            S,
            BigDecimal,
            NullableDecimal<S>,
            NullableInt<S>,
            NullableLong<S>,
            NullableDecimal<S>,
            NullableDouble<S>>,
        NumberAggregates<
            S,
            BigDecimal,
            NullableDecimal<Grouped<S>>,
            NullableDecimal<Grouped<S>>,
            NullableDouble<Grouped<S>>,
            NullableDouble<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public NullableDecimal(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.DECIMAL;
  }

  /** Replaces null with a value. */
  public DecimalExpr<S> orElse(long value) {
    return orElseValue(value);
  }

  /** Replaces null with a value. */
  public DecimalExpr<S> orElse(double value) {
    return orElseValue(value);
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> NullableDecimal<U> over(OverClause<? extends S, U> window) {
    return new NullableDecimal<>(OverWindow.apply(this, window));
  }
}
