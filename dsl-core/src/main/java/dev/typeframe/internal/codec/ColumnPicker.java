package dev.typeframe.internal.codec;

import dev.typeframe.internal.value.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Copies some of a record's components into the row after a chunk's last.
 *
 * @param positions for each component its vector, or -1 to leave it out
 */
@SuppressWarnings("ArrayRecordComponent") // It lives for one record, and is never compared.
record ColumnPicker(RecordCodec<?> codec, int[] positions, Vector[] vectors, int row)
    implements ComponentWriter {
  @Override
  public void putBoolean(int component, boolean value) {
    putLong(component, value ? 1 : 0);
  }

  @Override
  public void putLong(int component, long value) {
    if (positions[component] >= 0) {
      vectors[positions[component]].longs[row] = value;
    }
  }

  @Override
  public void putDouble(int component, double value) {
    if (positions[component] >= 0) {
      vectors[positions[component]].doubles[row] = value;
    }
  }

  @Override
  public void put(int component, @Nullable Object value) {
    if (positions[component] >= 0) {
      vectors[positions[component]].set(row, codec.componentToInternal(component, value));
    }
  }
}
