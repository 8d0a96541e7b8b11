package dev.typeframe.flink.internal.over;

import org.jspecify.annotations.Nullable;

/**
 * Where a row stands in its partition. All numbers count from 0.
 *
 * @param group the number of the run of ties that the row is in
 * @param groupStart the position of that run's first row
 * @param key the value of the first order key; it may be left out if no frame measures keys
 */
public record Place(long position, long group, long groupStart, @Nullable Object key) {

  /** What comes before a partition's first row. */
  public static final Place START = new Place(-1, -1, -1, null);

  /** Returns the place of the next row. */
  public Place next(boolean tied, @Nullable Object nextKey) {
    return tied
        ? new Place(position + 1, group, groupStart, nextKey)
        : new Place(position + 1, group + 1, position + 1, nextKey);
  }
}
