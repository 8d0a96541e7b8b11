package dev.typeframe.flink.internal.bridge;

import dev.typeframe.RecordSchema;
import dev.typeframe.flink.internal.io.ChunkTypeInfo;
import dev.typeframe.flink.internal.records.RecordSerializer;
import dev.typeframe.flink.internal.stream.ChunkOperator;
import dev.typeframe.flink.internal.stream.ChunkStream;
import dev.typeframe.flink.internal.stream.RowBytes;
import dev.typeframe.internal.codec.RecordAccess;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.RowType;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Makes a full changelog of changes by key: whatever a key held is first taken back. */
final class Upserts<R> extends ChunkOperator
    implements OneInputStreamOperator<Tuple2<String, byte[]>, Chunk> {
  private static final long serialVersionUID = 1L;

  private final RecordAccess<R> access;
  private final RowBytes changes;

  /** Holds records, which unlike rows can be read after the record has gained a component. */
  private final ValueStateDescriptor<R> latest;

  private Upserts(RecordSchema<R, ?> schema, RowType layout) {
    super(layout);
    this.access = new RecordAccess<>(schema);
    this.changes = new RowBytes(layout);
    this.latest = new ValueStateDescriptor<>("latest", RecordSerializer.typeOf(schema));
  }

  static ChunkStream of(ChunkStream input, RecordSchema<?, ?> schema, String uid) {
    RowType layout = input.layout();
    return new ChunkStream(
        input
            .keyBy(uid + "-keys", schema.primaryKey())
            .transform(uid, new ChunkTypeInfo(layout), new Upserts<>(schema, layout))
            .uid(uid),
        input.columns(),
        true);
  }

  @Override
  public void processElement(StreamRecord<Tuple2<String, byte[]>> element) throws Exception {
    List<?> change = changes.read(element.getValue().f1);
    List<?> row = change.subList(0, change.size() - 1);
    RowKind kind = RowKind.fromByteValue(((Long) change.get(row.size())).byteValue());
    boolean adds = ChunkStream.adds(kind);
    ValueState<R> state = getPartitionedState(latest);
    R earlier = state.value();
    if (earlier != null) {
      emit(access.toValues(earlier), adds ? RowKind.UPDATE_BEFORE : kind);
    }
    if (adds) {
      emit(row, earlier == null ? kind : RowKind.UPDATE_AFTER);
      state.update(access.fromValues(row));
    } else {
      state.clear();
    }
  }

  private void emit(List<?> row, RowKind kind) {
    List<@Nullable Object> change = new ArrayList<>(row);
    change.add((long) kind.toByteValue());
    emit(change);
  }
}
