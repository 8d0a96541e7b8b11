package dev.typeframe;

/** Which of the rows that share a key {@code dropDuplicates} keeps. */
public enum Keep {
  /** The first in the given order. */
  FIRST,
  /** The first when every direction is reversed. Nulls keep their place in that ranking. */
  LAST
}
