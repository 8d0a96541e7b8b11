package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/** A string of bytes that is never null. */
public class BytesExpr<S>
    extends NonNullLeaf<
        S,
        byte[],
        byte[],
        BytesExpr<S>,
        NullableBytes<S>,
        BytesExpr<Grouped<S>>,
        NullableBytes<Grouped<S>>>
    implements BytesFunctions<S, byte[], TextExpr<S>, IntExpr<S>> {
  /** Wraps a term of this type; for generated code. */
  public BytesExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.BYTES;
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> BytesExpr<U> over(OverClause<? extends S, U> window) {
    return new BytesExpr<>(OverWindow.apply(this, window));
  }
}
