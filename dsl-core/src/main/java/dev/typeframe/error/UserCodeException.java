package dev.typeframe.error;

import org.jspecify.annotations.Nullable;

/**
 * A failure of your own function. The message names the step and its input, and the cause is what
 * the function threw, with its own stack.
 */
public final class UserCodeException extends TypeframeException {
  private static final long serialVersionUID = 1L;

  /** Creates the failure of a function that threw {@code cause}. */
  public UserCodeException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
