package dev.typeframe.flink.internal.io;

import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.ChunkReader;
import dev.typeframe.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Makes chunks from rows of internal values, and back. */
public final class Chunks {
  private Chunks() {}

  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  public static Chunk of(RowType type, List<? extends List<?>> rows) {
    Chunk chunk = new Chunk(type, 0);
    rows.forEach(chunk::add);
    return chunk;
  }

  public static List<List<Object>> rows(Chunk chunk) {
    return IntStream.range(0, chunk.size).mapToObj(chunk::row).toList();
  }

  /** Reads all rows and closes the reader. */
  public static List<List<Object>> rows(ChunkReader reader) {
    try (reader) {
      List<List<Object>> rows = new ArrayList<>();
      for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
        rows.addAll(rows(chunk));
      }
      return rows;
    }
  }
}
