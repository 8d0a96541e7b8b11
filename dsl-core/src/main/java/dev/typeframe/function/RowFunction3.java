package dev.typeframe.function;

import org.jspecify.annotations.Nullable;

/** A function of three values. For more, take a record or a row. */
@FunctionalInterface
public interface RowFunction3<
        A extends @Nullable Object,
        B extends @Nullable Object,
        C extends @Nullable Object,
        R extends @Nullable Object>
    extends UserFunction {
  /** Returns the result, as {@link RowFunction#apply} does. */
  R apply(A first, B second, C third) throws Exception;
}
