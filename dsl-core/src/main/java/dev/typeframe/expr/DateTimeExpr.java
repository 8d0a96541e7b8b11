package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.time.LocalDateTime;

/** A date and time that is never null. */
public class DateTimeExpr<S>
    extends NonNullLeaf<
        S,
        LocalDateTime,
        LocalDateTime,
        DateTimeExpr<S>,
        NullableDateTime<S>,
        DateTimeExpr<Grouped<S>>,
        NullableDateTime<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public DateTimeExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.DATE_TIME;
  }
}
