package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/** What rows of scope {@code S} can be ordered by: an expression, or a {@link SortOrder}. */
public non-sealed interface Sortable<S> extends OverClause<Grouped<S>, S> {
  /** Returns the value to order by, as frames read it. */
  Term term();
}
