package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.time.LocalTime;

/** A time of day that is never null. */
public class TimeExpr<S>
    extends NonNullLeaf<
        S,
        LocalTime,
        LocalTime,
        TimeExpr<S>,
        NullableTime<S>,
        TimeExpr<Grouped<S>>,
        NullableTime<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public TimeExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.TIME;
  }
}
