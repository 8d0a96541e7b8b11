package dev.typeframe.internal.codec;

import java.util.List;

/** The internal values of a nested row, seen as a record's components. */
record NestedReader(RecordCodec<?> codec, List<?> values) implements ComponentReader {
  @Override
  public boolean getBoolean(int position) {
    return (Boolean) values.get(position);
  }

  @Override
  public long getLong(int position) {
    return (Long) values.get(position);
  }

  @Override
  public double getDouble(int position) {
    return (Double) values.get(position);
  }

  @Override
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public <T> T get(int position) {
    return codec.fromInternal(position, values.get(position));
  }
}
