package dev.typeframe.flink.internal.io;

import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.RowType;

/** The Flink type of chunks that have certain columns. */
public final class ChunkTypeInfo extends OpaqueTypeInfo<Chunk> {
  private static final long serialVersionUID = 1L;

  public ChunkTypeInfo(RowType rowType) {
    super(Chunk.class, new ChunkSerializer(rowType));
  }
}
