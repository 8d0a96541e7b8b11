package dev.typeframe.flink.internal.aggregate;

/** One of the three columns that describe a window. */
enum Bound {
  START,
  END,
  TIME
}
