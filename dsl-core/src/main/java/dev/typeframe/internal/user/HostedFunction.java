package dev.typeframe.internal.user;

import dev.typeframe.function.UserFunction;
import org.jspecify.annotations.Nullable;

/** A function that was written for the engine, and so expects the engine's context. */
public interface HostedFunction extends UserFunction {
  /** Receives the task's context before {@link #open}; null where there is none. */
  void attach(@Nullable Object context);

  /** Returns whether it cannot do without that context. */
  boolean needsJob();
}
