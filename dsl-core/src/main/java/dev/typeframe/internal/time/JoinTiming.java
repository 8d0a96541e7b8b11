package dev.typeframe.internal.time;

import java.time.Duration;

/** Why a join can forget rows. Its inputs only ever insert, and none of their rows is late. */
public sealed interface JoinTiming {
  String leftColumn();

  String rightColumn();

  /** The condition equates two columns, each of which closes as a {@link Closing} does. */
  record PerWindow(String leftColumn, String rightColumn, long offsetMillis)
      implements JoinTiming {}

  /**
   * The condition implies that the right event time minus the left lies between two bounds, both
   * included. The join holds its watermarks back so that both columns stay event time.
   */
  record Interval(String leftColumn, String rightColumn, Duration lower, Duration upper)
      implements JoinTiming {}
}
