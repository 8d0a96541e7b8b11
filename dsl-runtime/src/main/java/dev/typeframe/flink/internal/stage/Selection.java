package dev.typeframe.flink.internal.stage;

import dev.typeframe.internal.expression.ColumnRef;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Picks and renames columns by sharing their vectors, which needs no loop. */
record Selection(List<Integer> columns, ChunkSink next) implements ChunkSink {
  /** Returns the sink for a step that does no more than that. */
  static Optional<ChunkSink> of(RowType input, Step step, ChunkSink next) {
    if (!(step instanceof Step.Compute compute)) {
      return Optional.empty();
    }
    List<Integer> columns = new ArrayList<>();
    for (Expression expression : compute.expressions()) {
      if (!(expression instanceof ColumnRef column)
          || !input
              .field(column.name())
              .type()
              .equals(compute.rowType().field(columns.size()).type())) {
        return Optional.empty();
      }
      columns.add(input.indexOf(column.name()));
    }
    return Optional.of(new Selection(columns, next));
  }

  @Override
  public void accept(Chunk chunk) {
    next.accept(chunk.select(columns.stream().mapToInt(Integer::intValue).toArray()));
  }

  @Override
  public void drain() {
    next.drain();
  }

  @Override
  public void finish() {
    next.finish();
  }
}
