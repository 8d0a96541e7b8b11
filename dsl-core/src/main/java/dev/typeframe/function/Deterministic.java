package dev.typeframe.function;

import org.jspecify.annotations.Nullable;

/** A function that the user has declared deterministic. */
record Deterministic<A extends @Nullable Object, R extends @Nullable Object>(
    RowFunction<A, R> function) implements RowFunction<A, R> {
  @Override
  public void open() throws Exception {
    function.open();
  }

  @Override
  public R apply(A input) throws Exception {
    return function.apply(input);
  }

  @Override
  public void close() throws Exception {
    function.close();
  }

  @Override
  public boolean isDeterministic() {
    return true;
  }
}
