package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.time.Instant;

/** A point in time that is never null. */
public class InstantExpr<S>
    extends NonNullLeaf<
        S,
        Instant,
        Instant,
        InstantExpr<S>,
        NullableInstant<S>,
        InstantExpr<Grouped<S>>,
        NullableInstant<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public InstantExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.INSTANT;
  }
}
