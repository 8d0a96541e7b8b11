package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/**
 * A list or map that can give one row per element. Its methods are for frames.
 *
 * @param <J> how an element is seen beside the row that it came from
 * @param <N> the same where null and empty collections keep their rows
 */
public interface Explodable<S, J, N> {
  /** Returns the list to explode. For a map, that is its rows of {@code key} and {@code value}. */
  Term elementsTerm();

  /** Returns the view of one element. */
  J elementView(Term element);

  /** Returns the view of one element that may be null. */
  N elementViewOrNull(Term element);
}
