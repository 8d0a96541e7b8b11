package dev.typeframe.benchmarks.streams;

import java.io.Serializable;
import java.math.BigDecimal;

/** A changelog's final rows, reduced to two numbers that do not depend on the order of changes. */
public record Digest(long rows, long checksum) implements Serializable {
  static final Digest EMPTY = new Digest(0, 0);

  /** What a null counts as. */
  public static final long NULL = -1;

  /** Adds a cell to the hash of the cells before it. */
  public static long mix(long hash, long cell) {
    long mixed = (hash + cell) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }

  /** Text counts by its length and three letters, since reading it all would hide the engines. */
  public static long text(int length, int first, int middle, int last) {
    return ((long) length << 24) | (first << 16) | (middle << 8) | last;
  }

  public static long text(String text) {
    int length = text.length();
    return length == 0
        ? 0
        : text(length, text.charAt(0), text.charAt(length / 2), text.charAt(length - 1));
  }

  public static long decimal(BigDecimal value) {
    return value.movePointRight(value.scale()).longValue();
  }

  Digest plus(Digest other) {
    return new Digest(rows + other.rows, checksum + other.checksum);
  }
}
