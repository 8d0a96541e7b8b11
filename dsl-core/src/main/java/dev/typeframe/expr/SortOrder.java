package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/** A value to order by, with its direction. Nulls come last in both directions by default. */
public record SortOrder<S>(Term term, boolean isDescending, boolean isNullsFirst)
    implements Sortable<S> {
  /** Returns the order that a key stands for; a bare expression ascends. */
  public static <S> SortOrder<S> of(Sortable<S> key) {
    return key instanceof SortOrder<S> order ? order : new SortOrder<>(key.term(), false, false);
  }

  /** Puts nulls before all values. */
  public SortOrder<S> nullsFirst() {
    return new SortOrder<>(term, isDescending, true);
  }

  /** Puts nulls after all values. */
  public SortOrder<S> nullsLast() {
    return new SortOrder<>(term, isDescending, false);
  }
}
