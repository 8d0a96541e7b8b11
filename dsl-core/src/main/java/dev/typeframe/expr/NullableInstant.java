package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.time.Instant;

/** A point in time that may be null. */
public class NullableInstant<S>
    extends NullableLeaf<
        S, Instant, Instant, NullableInstant<S>, InstantExpr<S>, NullableInstant<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public NullableInstant(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.INSTANT;
  }
}
