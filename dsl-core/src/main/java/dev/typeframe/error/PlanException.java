package dev.typeframe.error;

import org.jspecify.annotations.Nullable;

/** A mistake in a pipeline, thrown by the call that makes it, before any job starts. */
public final class PlanException extends TypeframeException {
  private static final long serialVersionUID = 1L;

  /** Creates a failure with no cause. */
  public PlanException(String message) {
    super(message);
  }

  /** Creates a failure that keeps the lower-level exception as its cause. */
  public PlanException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
