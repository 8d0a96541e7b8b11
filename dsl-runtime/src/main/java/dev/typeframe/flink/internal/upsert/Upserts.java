package dev.typeframe.flink.internal.upsert;

import dev.typeframe.RecordSchema;
import dev.typeframe.flink.internal.io.ChunkTypeInfo;
import dev.typeframe.flink.internal.records.RecordSerializer;
import dev.typeframe.flink.internal.stream.ChunkOperator;
import dev.typeframe.flink.internal.stream.ChunkStream;
import dev.typeframe.flink.internal.stream.RowBytes;
import dev.typeframe.internal.codec.RecordAccess;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.RowType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Makes a full changelog of changes by key: whatever a key held is first taken back. */
public final class Upserts<T> extends ChunkOperator
    implements OneInputStreamOperator<Tuple2<String, byte[]>, Chunk> {
  private static final long serialVersionUID = 1L;

  private interface Pack<T> extends Function<List<?>, T>, Serializable {}

  private interface Unpack<T> extends Function<T, List<?>>, Serializable {}

  /** How state holds a row. */
  private record Kept<T>(TypeInformation<T> type, Pack<T> pack, Unpack<T> unpack)
      implements Serializable {}

  private final Kept<T> kept;
  private final RowBytes changes;
  private final ValueStateDescriptor<T> latest;

  private Upserts(Kept<T> kept, RowType input, RowType output) {
    super(output);
    this.kept = kept;
    this.changes = new RowBytes(input);
    this.latest = new ValueStateDescriptor<>("latest", kept.type);
  }

  /** Holds records, which unlike rows can be read after the record has gained a component. */
  public static <R> ChunkStream of(ChunkStream input, RecordSchema<R, ?> schema, String uid) {
    RecordAccess<R> access = new RecordAccess<>(schema);
    Kept<R> records =
        new Kept<>(RecordSerializer.typeOf(schema), access::fromValues, access::toValues);
    return of(input, input.columns(), schema.primaryKey(), records, uid);
  }

  /** Takes changes in which a deletion may be null but for its key, and gives these columns. */
  public static ChunkStream of(ChunkStream input, RowType columns, List<String> key, String uid) {
    RowBytes bytes = new RowBytes(columns);
    Kept<byte[]> rows =
        new Kept<>(
            PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO, bytes::write, bytes::read);
    return of(input, columns, key, rows, uid);
  }

  private static ChunkStream of(
      ChunkStream input, RowType columns, List<String> key, Kept<?> kept, String uid) {
    RowType layout = ChunkStream.layout(columns, true);
    return new ChunkStream(
        input
            .keyBy(uid + "-keys", key)
            .transform(uid, new ChunkTypeInfo(layout), new Upserts<>(kept, input.layout(), layout))
            .uid(uid),
        columns,
        true);
  }

  @Override
  public void processElement(StreamRecord<Tuple2<String, byte[]>> element) throws Exception {
    List<?> change = changes.read(element.getValue().f1);
    List<?> row = change.subList(0, change.size() - 1);
    RowKind kind = RowKind.fromByteValue(((Long) change.get(row.size())).byteValue());
    boolean adds = ChunkStream.adds(kind);
    ValueState<T> state = getPartitionedState(latest);
    T earlier = state.value();
    if (earlier != null) {
      emit(kept.unpack.apply(earlier), adds ? RowKind.UPDATE_BEFORE : kind);
    }
    if (adds) {
      emit(row, earlier == null ? kind : RowKind.UPDATE_AFTER);
      state.update(kept.pack.apply(row));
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
