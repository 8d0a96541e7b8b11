package dev.typeframe.flink.internal.timed;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.StringValue;

/** Records the format and the columns that rows in state were written with. */
public final class StoredSerializerSnapshot implements TypeSerializerSnapshot<Stored> {
  private static final int VERSION = 1;

  private String columns;

  /** For Flink, which then calls {@link #readSnapshot}. */
  public StoredSerializerSnapshot() {
    this("");
  }

  StoredSerializerSnapshot(String columns) {
    this.columns = columns;
  }

  @Override
  public int getCurrentVersion() {
    return VERSION;
  }

  @Override
  public void writeSnapshot(DataOutputView out) throws IOException {
    StringValue.writeString(columns, out);
  }

  @Override
  public void readSnapshot(int version, DataInputView in, ClassLoader classes) throws IOException {
    if (version != VERSION) {
      throw new IOException(
          "The state holds rows of format " + version + ", but Typeframe reads " + VERSION + ".");
    }
    columns = StringValue.readString(in);
  }

  @Override
  public TypeSerializer<Stored> restoreSerializer() {
    return new StoredSerializer(columns);
  }

  @Override
  public TypeSerializerSchemaCompatibility<Stored> resolveSchemaCompatibility(
      TypeSerializerSnapshot<Stored> old) {
    return old instanceof StoredSerializerSnapshot that && columns.equals(that.columns)
        ? TypeSerializerSchemaCompatibility.compatibleAsIs()
        : TypeSerializerSchemaCompatibility.incompatible();
  }
}
