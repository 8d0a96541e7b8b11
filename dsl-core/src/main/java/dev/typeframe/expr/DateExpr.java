package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.time.LocalDate;

/** A date that is never null. */
public class DateExpr<S>
    extends NonNullLeaf<
        S,
        LocalDate,
        LocalDate,
        DateExpr<S>,
        NullableDate<S>,
        DateExpr<Grouped<S>>,
        NullableDate<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public DateExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.DATE;
  }
}
