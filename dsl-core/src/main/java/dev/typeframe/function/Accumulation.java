package dev.typeframe.function;

import org.jspecify.annotations.Nullable;

/**
 * Sums up a group's values {@code V} in an accumulator {@code A}, from which the result {@code R}
 * follows. Values come in any order, and parts of a group are summed up in different tasks, so
 * neither order nor parts may matter. Each method returns the new accumulator, and must not change
 * the lists and maps that it is given. An accumulator is copied at each step; keep it small.
 */
public interface Accumulation<V, A, R extends @Nullable Object> extends UserFunction {
  /** Returns the accumulator of no values. */
  A start() throws Exception;

  /** Takes in one more value, which is not null. */
  A add(A accumulator, V value) throws Exception;

  /** Returns the accumulator of the values of both. */
  A merge(A first, A second) throws Exception;

  /** Returns the group's result. */
  R finish(A accumulator) throws Exception;
}
