package dev.typeframe.flink.internal.codegen;

import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.Lane;
import dev.typeframe.internal.value.Ordering;
import dev.typeframe.internal.value.Scaled;
import dev.typeframe.internal.value.Vector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hashes of keys. Equal keys hash alike in every JVM, in generated code and out of it. */
public final class Hashes {
  public static final int NULL = 0x2545F491;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Hashes() {}

  /**
   * Scatters runs of 256 values but keeps each run together, so ascending ids stay in the cache.
   */
  public static int ofLong(long value) {
    return mix(value >>> 8) + ((int) value & 0xFF);
  }

  public static int ofDouble(double value) {
    return mix(Double.doubleToLongBits(value + 0.0));
  }

  public static int ofDecimal(long scaled, @Nullable Object wide) {
    return ofLong(scaled == Scaled.WIDE ? Objects.hashCode(wide) : scaled);
  }

  public static int ofNested(@Nullable Object value) {
    return ofLong(Objects.hashCode(Ordering.canonical(value)));
  }

  public static int combine(int earlier, int next) {
    return earlier * 0x01000193 + next;
  }

  /** Picks one of {@code count} partitions. Each seed gives an unrelated choice. */
  public static int partition(int hash, int seed, int count) {
    return (int) ((Integer.toUnsignedLong(mix(hash + (seed + 1) * GOLDEN_RATIO)) * count) >>> 32);
  }

  /** Returns the hash of each row's key. */
  public static int[] ofRows(Chunk chunk, int[] keyColumns) {
    int[] hashes = new int[chunk.size];
    for (int column : keyColumns) {
      Vector vector = chunk.vectors[column];
      boolean hasFloating = Ordering.hasFloating(vector.type);
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = combine(hashes[row], of(vector, row, hasFloating));
      }
    }
    return hashes;
  }

  private static int of(Vector vector, int row, boolean hasFloating) {
    if (vector.isNull(row)) {
      return NULL;
    }
    if (vector.lane == Lane.LONG) {
      return vector.objects.length > 0
          ? ofDecimal(vector.longs[row], vector.objects[row])
          : ofLong(vector.longs[row]);
    }
    if (vector.lane == Lane.DOUBLE) {
      return ofDouble(vector.doubles[row]);
    }
    return hasFloating
        ? ofNested(vector.objects[row])
        : ofLong(Objects.hashCode(vector.objects[row]));
  }

  private static int mix(long value) {
    long mixed = (value ^ (value >>> 32)) * GOLDEN_RATIO;
    return (int) (((mixed ^ (mixed >>> 29)) * GOLDEN_RATIO) >>> 32);
  }
}
