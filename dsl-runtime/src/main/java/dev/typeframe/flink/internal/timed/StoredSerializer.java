package dev.typeframe.flink.internal.timed;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@link Stored} rows. State can be restored only into the columns that it was saved with.
 */
final class StoredSerializer extends TypeSerializer<Stored> {
  private static final long serialVersionUID = 1L;

  private final String columns;

  /** Takes the names and types of the rows' columns, as text. */
  StoredSerializer(String columns) {
    this.columns = columns;
  }

  @Override
  public void serialize(Stored row, DataOutputView target) throws IOException {
    BytePrimitiveArraySerializer.INSTANCE.serialize(row.bytes(), target);
  }

  @Override
  public Stored deserialize(DataInputView source) throws IOException {
    return new Stored.Written(BytePrimitiveArraySerializer.INSTANCE.deserialize(source));
  }

  @Override
  public Stored deserialize(Stored reuse, DataInputView source) throws IOException {
    return deserialize(source);
  }

  @Override
  public void copy(DataInputView source, DataOutputView target) throws IOException {
    BytePrimitiveArraySerializer.INSTANCE.copy(source, target);
  }

  @Override
  public Stored copy(Stored from) {
    return from instanceof Stored.Written ? from : new Stored.Written(from.bytes());
  }

  @Override
  public Stored copy(Stored from, Stored reuse) {
    return copy(from);
  }

  @Override
  public boolean isImmutableType() {
    return false;
  }

  @Override
  public StoredSerializer duplicate() {
    return this;
  }

  @Override
  public Stored createInstance() {
    return new Stored.Written(new byte[0]);
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public TypeSerializerSnapshot<Stored> snapshotConfiguration() {
    return new StoredSerializerSnapshot(columns);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StoredSerializer that && columns.equals(that.columns);
  }

  @Override
  public int hashCode() {
    return columns.hashCode();
  }
}
