package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.time.Duration;

/** A length of time that is never null. */
public class DurationExpr<S>
    extends NonNullLeaf<
        S,
        Duration,
        Duration,
        DurationExpr<S>,
        NullableDuration<S>,
        DurationExpr<Grouped<S>>,
        NullableDuration<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public DurationExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.DURATION;
  }
}
