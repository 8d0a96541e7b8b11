package dev.typeframe.flink.internal.files;

import dev.typeframe.types.DataType;

/** Says why a value does not suit its column. The reader that catches it adds the place. */
public final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Takes the rest of a sentence that starts with the value, such as "is not a date". */
  public BadValue(String reason) {
    super(reason, null, false, false);
  }

  public static BadValue outOfRange(DataType type) {
    return new BadValue("does not fit " + type.notNull());
  }
}
