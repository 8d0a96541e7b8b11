package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.time.LocalDate;

/** A date that may be null. */
public class NullableDate<S>
    extends NullableLeaf<
        S, LocalDate, LocalDate, NullableDate<S>, DateExpr<S>, NullableDate<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public NullableDate(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.DATE;
  }
}
