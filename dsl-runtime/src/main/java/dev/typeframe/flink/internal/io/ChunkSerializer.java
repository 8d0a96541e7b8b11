package dev.typeframe.flink.internal.io;

import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.Vector;
import dev.typeframe.types.RowType;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Writes a chunk as its row count and then each column, led by its length in bytes. An instance
 * reuses buffers, so each thread needs its own.
 */
public final class ChunkSerializer extends TypeSerializer<Chunk> {
  private static final long serialVersionUID = 1L;

  private final RowType rowType;
  private transient @Nullable VectorWriter writer;
  private transient @Nullable VectorReader reader;

  public ChunkSerializer(RowType rowType) {
    this.rowType = rowType;
  }

  public RowType rowType() {
    return rowType;
  }

  @Override
  public void serialize(Chunk chunk, DataOutputView target) throws IOException {
    if (writer == null) {
      writer = new VectorWriter();
    }
    target.writeInt(chunk.size);
    for (int i = 0; i < rowType.size(); i++) {
      writer.write(chunk.vectors[i], rowType.field(i).type(), chunk.size, target);
    }
  }

  @Override
  public Chunk deserialize(DataInputView source) throws IOException {
    if (reader == null) {
      reader = new VectorReader();
    }
    int rows = source.readInt();
    Vector[] vectors = new Vector[rowType.size()];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = reader.read(rowType.field(i).type(), rows, source);
    }
    return new Chunk(vectors, rows);
  }

  @Override
  public Chunk deserialize(Chunk reuse, DataInputView source) throws IOException {
    return deserialize(source);
  }

  @Override
  public void copy(DataInputView source, DataOutputView target) throws IOException {
    serialize(deserialize(source), target);
  }

  @Override
  public Chunk copy(Chunk from) {
    return from;
  }

  @Override
  public Chunk copy(Chunk from, Chunk reuse) {
    return from;
  }

  @Override
  public boolean isImmutableType() {
    return true;
  }

  @Override
  public ChunkSerializer duplicate() {
    return new ChunkSerializer(rowType);
  }

  @Override
  public Chunk createInstance() {
    return new Chunk(rowType, 0);
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public TypeSerializerSnapshot<Chunk> snapshotConfiguration() {
    return new ChunkSerializerSnapshot(rowType);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ChunkSerializer that && rowType.equals(that.rowType);
  }

  @Override
  public int hashCode() {
    return rowType.hashCode();
  }
}
