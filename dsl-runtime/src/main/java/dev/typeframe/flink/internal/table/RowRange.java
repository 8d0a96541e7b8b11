package dev.typeframe.flink.internal.table;

import dev.typeframe.flink.internal.io.ChunkTypeInfo;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.RowType;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;

/** Keeps a range of a task's rows. Flink's own limit needs an end, and one that fits an int. */
final class RowRange implements FlatMapFunction<Chunk, Chunk> {
  private static final long serialVersionUID = 1L;

  private final RowType columns;
  private final long start;
  private final long end;
  private long seen;

  private RowRange(RowType columns, long start, long end) {
    this.columns = columns;
    this.start = start;
    this.end = end;
  }

  /** Returns the rows of a stream from {@code start} to just before {@code end}, in one task. */
  static DataStream<Chunk> of(DataStream<Chunk> input, RowType columns, long start, long end) {
    DataStream<Chunk> candidates =
        apply(input, new RowRange(columns, 0, end), input.getParallelism());
    return apply(candidates, new RowRange(columns, start, end), 1);
  }

  private static DataStream<Chunk> apply(DataStream<Chunk> input, RowRange range, int tasks) {
    return input
        .flatMap(range, new ChunkTypeInfo(range.columns))
        .name("Limit")
        .setParallelism(tasks);
  }

  @Override
  public void flatMap(Chunk chunk, Collector<Chunk> out) {
    long from = Math.max(0, start - seen);
    long to = Math.min(chunk.size, end - seen);
    seen += chunk.size;
    if (from < to) {
      Chunk kept = new Chunk(columns, 0);
      kept.append(chunk, (int) from, (int) (to - from));
      out.collect(kept);
    }
  }
}
