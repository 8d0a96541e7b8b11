package dev.typeframe.flink.internal.reading;

import java.io.IOException;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * How far a watched file has been read, and what it looked like then.
 *
 * @param rows how many it has given, or {@link #ALL}
 */
record Progress(String path, long length, long modified, long rows) implements SourceSplit {
  static final long ALL = -1;

  static Progress of(ListedFile listed, long rows) {
    return new Progress(listed.file().toString(), listed.file().length(), listed.modified(), rows);
  }

  boolean isOf(ListedFile listed) {
    return equals(of(listed, rows));
  }

  @Override
  public String splitId() {
    return path;
  }

  static final class Serializer implements SimpleVersionedSerializer<Progress> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(Progress progress) throws IOException {
      DataOutputSerializer bytes = new DataOutputSerializer(progress.path.length());
      bytes.writeUTF(progress.path);
      bytes.writeLong(progress.length);
      bytes.writeLong(progress.modified);
      bytes.writeLong(progress.rows);
      return bytes.getCopyOfBuffer();
    }

    @Override
    public Progress deserialize(int version, byte[] serialized) throws IOException {
      DataInputDeserializer bytes = new DataInputDeserializer(serialized);
      return new Progress(bytes.readUTF(), bytes.readLong(), bytes.readLong(), bytes.readLong());
    }
  }
}
