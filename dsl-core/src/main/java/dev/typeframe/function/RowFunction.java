package dev.typeframe.function;

import org.jspecify.annotations.Nullable;

/** A function of one record, row, batch or value. */
@FunctionalInterface
public interface RowFunction<A extends @Nullable Object, R extends @Nullable Object>
    extends UserFunction {
  /** Returns the result. Whatever it throws fails the job, and reaches the caller as the cause. */
  R apply(A input) throws Exception;

  /** Returns the same function, with the promise of {@link #isDeterministic}. */
  static <A extends @Nullable Object, R extends @Nullable Object> RowFunction<A, R> deterministic(
      RowFunction<A, R> function) {
    return new Deterministic<>(function);
  }
}
