package dev.typeframe.error;

import org.jspecify.annotations.Nullable;

/** Data that a valid pipeline cannot take: a bad value in a file, an overflow, a forbidden null. */
public final class DataException extends TypeframeException {
  private static final long serialVersionUID = 1L;

  /** Creates a failure with no cause. */
  public DataException(String message) {
    super(message);
  }

  /** Creates a failure that keeps the lower-level exception as its cause. */
  public DataException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
