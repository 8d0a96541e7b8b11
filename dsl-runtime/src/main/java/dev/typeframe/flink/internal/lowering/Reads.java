package dev.typeframe.flink.internal.lowering;

import dev.typeframe.flink.internal.segment.Segment;
import dev.typeframe.internal.plan.Limit;
import dev.typeframe.internal.plan.Scan;
import dev.typeframe.internal.source.Split;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.ChunkReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the splits of a {@link Segment.Read}. */
final class Reads {
  private Reads() {}

  static List<Split> splits(Segment.Read read) {
    Scan scan = read.scan();
    List<Split> splits = scan.source().splits(scan.rowType(), scan.hint(), read.tasks());
    return read.mostRows() == Limit.ALL
        ? splits
        : splits.stream().<Split>map(split -> new Head(split, read.mostRows())).toList();
  }

  /** The first chunks of a split, enough to hold some number of rows. */
  private record Head(Split split, long rows) implements Split {
    @Override
    public ChunkReader open() {
      ChunkReader all = split.open();
      return new ChunkReader() {
        private long read;

        @Override
        public @Nullable Chunk next() {
          Chunk chunk = read < rows ? all.next() : null;
          read += chunk == null ? 0 : chunk.size;
          return chunk;
        }

        @Override
        public long skippedRows() {
          return all.skippedRows();
        }

        @Override
        public void close() {
          all.close();
        }
      };
    }
  }
}
