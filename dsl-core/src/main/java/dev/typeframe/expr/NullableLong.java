package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Times;

/** A long that may be null. */
public class NullableLong<S>
    extends NullableLeaf<S, Long, Number, NullableLong<S>, LongExpr<S>, NullableLong<Grouped<S>>>
    implements LongArithmetic<S, NullableLong<S>, NullableDecimal<S>, NullableDouble<S>>,
        NumberFunctions<
            S,
            Long,
            NullableLong<S>,
            NullableInt<S>,
            NullableLong<S>,
            NullableDecimal<S>,
            NullableDouble<S>>,
        NumberAggregates<
            S,
            Long,
            NullableLong<Grouped<S>>,
            NullableDouble<Grouped<S>>,
            NullableDouble<Grouped<S>>,
            NullableDouble<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public NullableLong(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.LONG;
  }

  /** Replaces null with a value. */
  public LongExpr<S> orElse(long value) {
    return orElseValue(value);
  }

  /** Reads this as milliseconds since 1970-01-01T00:00Z. */
  public NullableInstant<S> epochMilliToInstant() {
    return Family.INSTANT.apply(Times.OF_EPOCH_MILLI, this);
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> NullableLong<U> over(OverClause<? extends S, U> window) {
    return new NullableLong<>(OverWindow.apply(this, window));
  }
}
