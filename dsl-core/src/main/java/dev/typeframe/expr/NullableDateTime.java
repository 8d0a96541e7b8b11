package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.time.LocalDateTime;

/** A date and time that may be null. */
public class NullableDateTime<S>
    extends NullableLeaf<
        S,
        LocalDateTime,
        LocalDateTime,
        NullableDateTime<S>,
        DateTimeExpr<S>,
        NullableDateTime<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public NullableDateTime(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.DATE_TIME;
  }
}
