package dev.typeframe.function;

import java.util.concurrent.CompletionStage;

/** A function of one record or row that answers later, so that many calls can be under way. */
@FunctionalInterface
public interface AsyncRowFunction<A, R> extends UserFunction {
  /**
   * Starts a call and returns without waiting. Any thread may complete the result. If that takes
   * too long and it is a {@code Future}, it is cancelled.
   */
  CompletionStage<? extends R> apply(A input) throws Exception;
}
