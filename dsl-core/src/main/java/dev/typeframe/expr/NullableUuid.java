package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.util.UUID;

/** A UUID that may be null. */
public class NullableUuid<S>
    extends NullableLeaf<S, UUID, UUID, NullableUuid<S>, UuidExpr<S>, NullableUuid<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public NullableUuid(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.UUID;
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> NullableUuid<U> over(OverClause<? extends S, U> window) {
    return new NullableUuid<>(OverWindow.apply(this, window));
  }
}
