package dev.typeframe.flink.internal.stage;

import dev.typeframe.internal.value.Bytes;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.Lane;
import dev.typeframe.internal.value.Vector;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that rows take. */
public final class Footprint {
  private static final int OBJECT = 24;
  private static final int REFERENCE = 4;

  private Footprint() {}

  /**
   * Returns the bytes of some rows, counting their array slots twice, as when arrays are copied.
   */
  public static long withSpareArrays(Chunk chunk, int start, int end) {
    long bytes = 0;
    for (Vector vector : chunk.vectors) {
      int slot =
          (vector.lane == Lane.OBJECT ? 0 : Long.BYTES)
              + (vector.objects.length > 0 ? REFERENCE : 0)
              + (vector.nulls.length > 0 ? 1 : 0);
      bytes += 2L * slot * (end - start);
      for (int row = start; vector.objects.length > 0 && row < end; row++) {
        bytes += of(vector.objects[row]);
      }
    }
    return bytes;
  }

  /** Returns the bytes of an internal value inside a list. */
  static long ofElement(@Nullable Object value) {
    return 2 * REFERENCE + of(value);
  }

  /** Returns the bytes of an internal value. */
  public static long of(@Nullable Object value) {
    if (value == null) {
      return 0;
    }
    long bytes = 2 * OBJECT;
    if (value instanceof String text) {
      bytes += 2L * text.length();
    } else if (value instanceof Bytes array) {
      bytes += array.array().length;
    } else if (value instanceof List<?> list) {
      for (Object element : list) {
        bytes += ofElement(element);
      }
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        bytes += 2 * OBJECT + of(entry.getKey()) + of(entry.getValue());
      }
    } else if (!(value instanceof BigDecimal)) {
      bytes = OBJECT;
    }
    return bytes;
  }
}
