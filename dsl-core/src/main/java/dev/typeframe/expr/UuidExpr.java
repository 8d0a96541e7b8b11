package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.util.UUID;

/** A UUID that is never null. */
public class UuidExpr<S>
    extends NonNullLeaf<
        S,
        UUID,
        UUID,
        UuidExpr<S>,
        NullableUuid<S>,
        UuidExpr<Grouped<S>>,
        NullableUuid<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public UuidExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.UUID;
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> UuidExpr<U> over(OverClause<? extends S, U> window) {
    return new UuidExpr<>(OverWindow.apply(this, window));
  }
}
