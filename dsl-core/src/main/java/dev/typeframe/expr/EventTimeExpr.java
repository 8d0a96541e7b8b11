package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/**
 * An instant that windows can be laid over: a record's {@code @EventTime}, a window's time, or
 * {@code proctime()}.
 */
public final class EventTimeExpr<S> extends InstantExpr<S> {
  /** Wraps a term of this type; for generated code. */
  public EventTimeExpr(Term term) {
    super(term);
  }
}
