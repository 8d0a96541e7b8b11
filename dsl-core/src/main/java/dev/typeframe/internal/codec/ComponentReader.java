package dev.typeframe.internal.codec;

/** Gives the components of one record, by position. Primitives stay unboxed. */
public interface ComponentReader {
  boolean getBoolean(int position);

  long getLong(int position);

  double getDouble(int position);

  /** Returns the value as the record holds it; the caller knows its class. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  <T> T get(int position);
}
