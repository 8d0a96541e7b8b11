package dev.typeframe.internal.source;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.RowType;
import java.util.List;
import java.util.OptionalInt;

/**
 * A source that only the engine can read, such as one of its own streams or tables. It has no
 * splits, and nothing is known of its rows.
 */
public interface EngineSource extends Source {
  /** Large, so that no plan counts on the rows fitting in one task. */
  long ASSUMED_ROWS = 100_000_000;

  @Override
  boolean isBounded();

  /** Returns how many tasks give the rows, if that is not for the plan to choose. */
  default OptionalInt tasks() {
    return OptionalInt.empty();
  }

  @Override
  default boolean isCostlyToRead() {
    return true;
  }

  @Override
  default List<Split> splits(RowType columns, Expression hint, int parallelism) {
    throw new IllegalStateException("Only the engine can read " + describe());
  }

  @Override
  default Sample sample(RowType columns) {
    return new Sample(new Chunk(columns, 0), ASSUMED_ROWS);
  }
}
