package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/** The instant that a record's {@code @EventTime} marks, which windows can be laid over. */
public final class EventTimeExpr<S> extends InstantExpr<S> {
  /** Wraps a term of this type; for generated code. */
  public EventTimeExpr(Term term) {
    super(term);
  }
}
