package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.time.Duration;

/** A length of time that may be null. */
public class NullableDuration<S>
    extends NullableLeaf<
        S, Duration, Duration, NullableDuration<S>, DurationExpr<S>, NullableDuration<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public NullableDuration(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.DURATION;
  }
}
