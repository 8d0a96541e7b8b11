package dev.typeframe.expr;

import java.time.Instant;
import dev.typeframe.internal.expression.Term;

/** A point in time that is never null. */
public class InstantExpr<S> extends NonNullLeaf<S, Instant, Instant, InstantExpr<S>, NullableInstant<S>, InstantExpr<Grouped<S>>, NullableInstant<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public InstantExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.INSTANT;
  }
}
