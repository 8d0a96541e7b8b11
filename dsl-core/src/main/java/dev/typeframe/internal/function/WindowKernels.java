package dev.typeframe.internal.function;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bounds of windows. An instant before the epoch rounds down too. */
public final class WindowKernels {
  private WindowKernels() {}

  /**
   * Returns the last multiple of a step at or before a time, plus an offset; all in milliseconds.
   */
  public static Instant floorPlus(Instant time, long step, long offset) {
    long millis = time.toEpochMilli();
    return Instant.ofEpochMilli(Math.addExact(millis - Math.floorMod(millis, step), offset));
  }

  /** Returns which tumbling window holds a time, if it is between two milliseconds of that. */
  public static @Nullable Long numberIfWithin(Instant time, long size, long first, long last) {
    long millis = time.toEpochMilli();
    long position = Math.floorMod(millis, size);
    return position < first || position > last ? null : Math.floorDiv(millis, size);
  }

  /** Returns the multiples of a step that lie after one time and not after another. */
  public static List<Object> multiples(Instant after, Instant last, long step) {
    List<Object> times = new ArrayList<>();
    long end = last.toEpochMilli();
    for (long next = floorPlus(after, step, step).toEpochMilli();
        next <= end;
        next = Math.addExact(next, step)) {
      times.add(Instant.ofEpochMilli(next));
    }
    return times;
  }

  /** Returns the last millisecond that a window with this end touches. */
  public static Instant lastMilli(Instant end) {
    return Instant.ofEpochMilli(end.minusNanos(1).toEpochMilli());
  }
}
