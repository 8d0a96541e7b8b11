package dev.typeframe.error;

import org.jspecify.annotations.Nullable;

/** A failure whose message says what is wrong, where, and what would fix it. */
public class TypeframeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates a failure with no cause. */
  public TypeframeException(String message) {
    super(message);
  }

  /** Creates a failure that keeps the lower-level exception as its cause. */
  public TypeframeException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
