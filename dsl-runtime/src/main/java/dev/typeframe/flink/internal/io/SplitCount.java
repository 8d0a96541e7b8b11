package dev.typeframe.flink.internal.io;

import dev.typeframe.internal.source.Split;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.ChunkReader;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** How many splits a job in this JVM has, and how many it has read. Many threads may share one. */
public final class SplitCount {
  private final AtomicInteger all = new AtomicInteger();
  private final AtomicInteger read = new AtomicInteger();

  public int all() {
    return all.get();
  }

  public int read() {
    return read.get();
  }

  /** Returns the same splits, each of which counts as read once its reader is closed. */
  public List<Split> count(List<Split> splits) {
    all.addAndGet(splits.size());
    return splits.stream().<Split>map(split -> new Counted(split, read)).toList();
  }

  private record Counted(Split split, AtomicInteger read) implements Split {
    @Override
    public boolean hasOrder() {
      return split.hasOrder();
    }

    @Override
    public ChunkReader open() {
      ChunkReader reader = split.open();
      return new ChunkReader() {
        @Override
        public @Nullable Chunk next() {
          return reader.next();
        }

        @Override
        public long skippedRows() {
          return reader.skippedRows();
        }

        @Override
        public void close() {
          read.incrementAndGet();
          reader.close();
        }
      };
    }
  }
}
