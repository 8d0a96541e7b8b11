package dev.typeframe.internal.codec;

import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.Vector;
import org.jspecify.annotations.Nullable;

/** One row of a chunk, seen as a record's components. */
final class ChunkCursor implements ComponentReader, ComponentWriter {
  private final RecordCodec<?> codec;
  private final Vector[] vectors;
  int row;

  ChunkCursor(RecordCodec<?> codec, Chunk chunk) {
    this.codec = codec;
    this.vectors = chunk.vectors;
  }

  @Override
  public boolean getBoolean(int position) {
    return getLong(position) != 0;
  }

  @Override
  public long getLong(int position) {
    return vectors[position].longs[row];
  }

  @Override
  public double getDouble(int position) {
    return vectors[position].doubles[row];
  }

  @Override
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public <T> T get(int position) {
    return codec.fromInternal(position, vectors[position].get(row));
  }

  @Override
  public void putBoolean(int position, boolean value) {
    putLong(position, value ? 1 : 0);
  }

  @Override
  public void putLong(int position, long value) {
    vectors[position].longs[row] = value;
  }

  @Override
  public void putDouble(int position, double value) {
    vectors[position].doubles[row] = value;
  }

  @Override
  public void put(int position, @Nullable Object value) {
    vectors[position].set(row, codec.componentToInternal(position, value));
  }
}
