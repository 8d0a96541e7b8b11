package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.time.LocalTime;

/** A time of day that may be null. */
public class NullableTime<S>
    extends NullableLeaf<
        S, LocalTime, LocalTime, NullableTime<S>, TimeExpr<S>, NullableTime<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public NullableTime(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.TIME;
  }
}
