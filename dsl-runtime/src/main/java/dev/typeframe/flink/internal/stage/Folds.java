package dev.typeframe.flink.internal.stage;

import static java.util.Objects.requireNonNull;

import dev.typeframe.internal.value.Vector;
import java.math.BigDecimal;
import java.util.List;

/** The updates of aggregates that generated code leaves to plain methods. */
public final class Folds {
  private long collectedBytes;

  @SuppressWarnings("unchecked") // The list is one that was made for its group.
  public void collect(Object list, Object value) {
    ((List<Object>) list).add(value);
    collectedBytes += Footprint.ofElement(value);
  }

  public void collectAll(Object list, Object values) {
    for (Object value : (List<?>) values) {
      collect(list, value);
    }
  }

  /** Adds to a sum that does not fit a long. */
  public void addWide(Vector sums, int group, BigDecimal value) {
    sums.set(group, value.add((BigDecimal) requireNonNull(sums.get(group))));
  }

  /** Returns the bytes of the values that were collected since the last call. */
  long takeCollectedBytes() {
    long bytes = collectedBytes;
    collectedBytes = 0;
    return bytes;
  }
}
