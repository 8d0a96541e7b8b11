package dev.typeframe.internal.source;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.types.RowType;
import java.util.List;
import java.util.OptionalLong;

/** Bounded data that can be read in independent pieces. Equal sources give the same rows. */
public interface Source {
  /** All the columns on offer. */
  RowType rowType();

  /** What a plan calls this source, such as "CSV orders.csv". */
  String describe();

  /**
   * Cuts the data into pieces that together give every row once. Called when an action starts.
   *
   * @param columns the columns to read, in this order; possibly none
   * @param hint a condition that the caller applies itself: rows that fail it may be left out
   * @param parallelism how many tasks will share the pieces
   */
  List<Split> splits(RowType columns, Expression hint, int parallelism);

  /** Takes a quick look at the data, for the optimizer. Bad values are left out, never reported. */
  Sample sample(RowType columns);

  /** Returns the number of rows, if they can be had without reading from anywhere. */
  default OptionalLong rowsAtHand() {
    return OptionalLong.empty();
  }

  /** Returns whether reading costs so much that one scan is worth sharing among several users. */
  default boolean isCostlyToRead() {
    return false;
  }
}
