package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/** An int, short or byte that may be null. */
public class NullableInt<S>
    extends NullableLeaf<S, Integer, Number, NullableInt<S>, IntExpr<S>, NullableInt<Grouped<S>>>
    implements IntArithmetic<
            S, NullableInt<S>, NullableLong<S>, NullableDecimal<S>, NullableDouble<S>>,
        NumberFunctions<
            S,
            Integer,
            NullableInt<S>,
            NullableInt<S>,
            NullableLong<S>,
            NullableDecimal<S>,
            NullableDouble<S>>,
        NumberAggregates<
            S,
            Integer,
            NullableLong<Grouped<S>>,
            NullableDouble<Grouped<S>>,
            NullableDouble<Grouped<S>>,
            NullableDouble<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public NullableInt(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.INT;
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> NullableInt<U> over(OverClause<? extends S, U> window) {
    return new NullableInt<>(OverWindow.apply(this, window));
  }
}
