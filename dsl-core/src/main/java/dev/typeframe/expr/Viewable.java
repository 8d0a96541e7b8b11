package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/**
 * What {@code withColumn} can put beside a row. Its methods are for frames.
 *
 * @param <V> how the value is seen afterwards
 * @param <N> the same, if it may be null
 */
public interface Viewable<S, V, N> {
  /** Returns the value. */
  Term term();

  /** Returns the view of a column that holds the value. */
  V view(Term column);

  /** Returns the view of a column that holds the value or null. */
  N viewOrNull(Term column);
}
