package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/** A string of bytes that may be null. */
public class NullableBytes<S>
    extends NullableLeaf<
        S, byte[], byte[], NullableBytes<S>, BytesExpr<S>, NullableBytes<Grouped<S>>>
    implements BytesFunctions<S, byte[], NullableText<S>, NullableInt<S>> {
  /** Wraps a term of this type; for generated code. */
  public NullableBytes(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.BYTES;
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> NullableBytes<U> over(OverClause<? extends S, U> window) {
    return new NullableBytes<>(OverWindow.apply(this, window));
  }
}
