package dev.typeframe.flink.internal.timed;

import dev.typeframe.flink.internal.stream.RowBytes;
import dev.typeframe.types.RowType;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.jspecify.annotations.Nullable;

/** One kind of row in an operator's state: its name there, and how it is written. */
final class StateRows implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final RowBytes bytes;
  private final StoredSerializer serializer;
  private final ListStateDescriptor<Stored> list;

  StateRows(String name, RowType columns) {
    this.name = name;
    this.bytes = new RowBytes(columns);
    this.serializer = new StoredSerializer(columns.toString());
    this.list = new ListStateDescriptor<>(name, serializer);
  }

  /** Describes state with a list of these rows. */
  ListStateDescriptor<Stored> list() {
    return list;
  }

  /** Describes state with one such row, which may expire some time after it was last written. */
  ValueStateDescriptor<Stored> single(@Nullable Duration timeToLive) {
    ValueStateDescriptor<Stored> descriptor = new ValueStateDescriptor<>(name, serializer);
    if (timeToLive != null) {
      descriptor.enableTimeToLive(StateTtlConfig.newBuilder(timeToLive).build());
    }
    return descriptor;
  }

  Stored write(List<?> row) {
    return new Stored.Written(bytes.write(row));
  }

  /** Returns a new list of the row's internal values. */
  List<@Nullable Object> read(Stored row) {
    return read(row.bytes());
  }

  List<@Nullable Object> read(byte[] row) {
    return bytes.read(row);
  }
}
