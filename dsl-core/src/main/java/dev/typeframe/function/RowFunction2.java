package dev.typeframe.function;

import org.jspecify.annotations.Nullable;

/** A function of two values. */
@FunctionalInterface
public interface RowFunction2<
        A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
    extends UserFunction {
  /** Returns the result, as {@link RowFunction#apply} does. */
  R apply(A first, B second) throws Exception;
}
