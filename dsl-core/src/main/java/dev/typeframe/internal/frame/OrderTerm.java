package dev.typeframe.internal.frame;

import dev.typeframe.internal.expression.Term;

/** A sort key as written. */
public record OrderTerm(Term term, boolean descending, boolean nullsFirst) {
  /** Returns the opposite direction, with nulls in the same place. */
  public OrderTerm reversed() {
    return new OrderTerm(term, !descending, nullsFirst);
  }
}
