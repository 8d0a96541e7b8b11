package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/**
 * An immutable description of a value to compute for each row or group.
 *
 * @param <S> where it may be used: a record, {@link Joined}, {@link Grouped}, or {@code Object} for
 *     anywhere
 * @param <T> the Java type of its value
 */
public interface Expr<S, T> {
  /** Returns the expression as frames read it. Pipelines have no need of this. */
  Term term();

  /** Names the column that this gives in a dynamic frame. */
  default Aliased<S, T> as(String name) {
    return new Aliased<>(term(), name);
  }
}
