package dev.typeframe.flink.internal.io;

import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.RowType;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** The Flink type of chunks that have certain columns. */
public final class ChunkTypeInfo extends TypeInformation<Chunk> {
  private static final long serialVersionUID = 1L;

  private final RowType rowType;

  public ChunkTypeInfo(RowType rowType) {
    this.rowType = rowType;
  }

  @Override
  public boolean isBasicType() {
    return false;
  }

  @Override
  public boolean isTupleType() {
    return false;
  }

  @Override
  public int getArity() {
    return 1;
  }

  @Override
  public int getTotalFields() {
    return 1;
  }

  @Override
  public Class<Chunk> getTypeClass() {
    return Chunk.class;
  }

  @Override
  public boolean isKeyType() {
    return false;
  }

  @Override
  public TypeSerializer<Chunk> createSerializer(SerializerConfig config) {
    return new ChunkSerializer(rowType);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof ChunkTypeInfo;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ChunkTypeInfo that && rowType.equals(that.rowType);
  }

  @Override
  public int hashCode() {
    return rowType.hashCode();
  }

  @Override
  public String toString() {
    return "Chunk" + rowType;
  }
}
