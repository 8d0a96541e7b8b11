package dev.typeframe.expr;

import java.time.LocalDateTime;
import dev.typeframe.internal.expression.Term;

/** A date and time that may be null. */
public class NullableDateTime<S> extends NullableLeaf<S, LocalDateTime, LocalDateTime, NullableDateTime<S>, DateTimeExpr<S>, NullableDateTime<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public NullableDateTime(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.DATE_TIME;
  }
}
