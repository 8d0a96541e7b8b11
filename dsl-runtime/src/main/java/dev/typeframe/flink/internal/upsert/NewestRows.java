package dev.typeframe.flink.internal.upsert;

import dev.typeframe.flink.internal.io.ChunkTypeInfo;
import dev.typeframe.flink.internal.stream.ChunkOperator;
import dev.typeframe.flink.internal.stream.ChunkStream;
import dev.typeframe.flink.internal.stream.RowBytes;
import dev.typeframe.internal.value.Chunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Gives the newest of the rows that a key has. When a row moves between the tasks of an earlier
 * step, its new form can overtake the retraction of its old, which must then delete nothing.
 */
final class NewestRows extends ChunkOperator
    implements OneInputStreamOperator<Tuple2<String, byte[]>, Chunk> {
  private static final long serialVersionUID = 1L;

  private final RowBytes changes;
  private final RowBytes rows;
  private final ListStateDescriptor<byte[]> standing =
      new ListStateDescriptor<>("rows", PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO);

  private NewestRows(ChunkStream input) {
    super(input.layout());
    this.changes = new RowBytes(input.layout());
    this.rows = new RowBytes(input.columns());
  }

  static ChunkStream of(ChunkStream input, List<String> key, String uid) {
    return new ChunkStream(
        input
            .keyBy(uid + "-keys", key)
            .transform(uid, new ChunkTypeInfo(input.layout()), new NewestRows(input))
            .uid(uid),
        input.columns(),
        true);
  }

  @Override
  public void processElement(StreamRecord<Tuple2<String, byte[]>> element) throws Exception {
    List<?> change = changes.read(element.getValue().f1);
    List<?> row = change.subList(0, change.size() - 1);
    byte[] bytes = rows.write(row);
    ListState<byte[]> state = getPartitionedState(standing);
    if (ChunkStream.adds(RowKind.fromByteValue(((Long) change.get(row.size())).byteValue()))) {
      state.add(bytes);
      emit(change);
      return;
    }
    List<byte[]> left = new ArrayList<>();
    state.get().forEach(left::add);
    left.stream().filter(each -> Arrays.equals(each, bytes)).findFirst().ifPresent(left::remove);
    state.update(left);
    if (left.isEmpty()) {
      emit(change);
    } else {
      List<@Nullable Object> newest = new ArrayList<>(rows.read(left.get(left.size() - 1)));
      newest.add((long) RowKind.UPDATE_AFTER.toByteValue());
      emit(newest);
    }
  }
}
