package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/** The window that a row or a group belongs to. */
public final class WindowColumns<S> {
  /** The first instant inside the window. */
  public final InstantExpr<S> start;

  /** The first instant after the window. */
  public final InstantExpr<S> end;

  /**
   * The window's last millisecond. It is event time: select it into an {@code @EventTime} component
   * to lay further windows over the result.
   */
  public final EventTimeExpr<S> time;

  /** Wraps the columns that a window adds; for frames. */
  public WindowColumns(Term start, Term end, Term time) {
    this.start = new InstantExpr<>(start);
    this.end = new InstantExpr<>(end);
    this.time = new EventTimeExpr<>(time);
  }

  /** The same columns, where a row may be missing. */
  public static final class OrNull<S> {
    /** The first instant inside the window. */
    public final NullableInstant<S> start;

    /** The first instant after the window. */
    public final NullableInstant<S> end;

    /** The window's last millisecond. */
    public final NullableInstant<S> time;

    /** Wraps the same columns; for frames. */
    public OrNull(WindowColumns<S> window) {
      this.start = new NullableInstant<>(window.start.term());
      this.end = new NullableInstant<>(window.end.term());
      this.time = new NullableInstant<>(window.time.term());
    }
  }
}
