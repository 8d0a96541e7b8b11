package dev.typeframe.internal.codec;

import org.jspecify.annotations.Nullable;

/** Takes the components of one record, by position. Primitives stay unboxed. */
public interface ComponentWriter {
  void putBoolean(int position, boolean value);

  void putLong(int position, long value);

  void putDouble(int position, double value);

  void put(int position, @Nullable Object value);
}
