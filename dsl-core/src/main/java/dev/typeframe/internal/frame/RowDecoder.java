package dev.typeframe.internal.frame;

import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.ExternalValues;
import dev.typeframe.internal.value.Vector;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import org.jspecify.annotations.Nullable;

/** Makes the user's object for one row of a chunk. */
public interface RowDecoder<T> {
  T decode(Chunk chunk, int row);

  /** Returns the decoder of the dynamic tier. */
  static RowDecoder<Row> rows(RowType type) {
    Row.Layout layout = Row.named(type);
    return (chunk, row) -> {
      @Nullable Object[] values = new Object[chunk.vectors.length];
      for (int i = 0; i < values.length; i++) {
        Vector vector = chunk.vectors[i];
        values[i] = ExternalValues.toExternal(vector.get(row), vector.type);
      }
      return layout.of(values);
    };
  }
}
