package dev.typeframe.flink.internal.held;

import dev.typeframe.types.DataType;
import dev.typeframe.types.RowType;

/**
 * Describes keys for a savepoint, so that a step whose state would mean something else refuses it.
 */
final class StateKeys {
  private StateKeys() {}

  /** Returns the keys and one more column, whose name says how the rows are arranged. */
  static RowType of(RowType keys, String arrangement) {
    return keys.with(keys.names() + ", " + arrangement, DataType.BOOLEAN);
  }
}
