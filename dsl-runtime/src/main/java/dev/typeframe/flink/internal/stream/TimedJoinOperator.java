package dev.typeframe.flink.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.plan.Join;
import dev.typeframe.internal.plan.JoinKind;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.RowType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Joins rows whose times lie within bounds of each other, and forgets each row once watermarks rule
 * out further partners. A join per window is one whose bounds are zero. Flink's interval join pads
 * unmatched rows only after their time has passed, which would make them late for the next step.
 */
public final class TimedJoinOperator extends ChunkOperator
    implements TwoInputStreamOperator<Tuple2<String, byte[]>, Tuple2<String, byte[]>, Chunk>,
        Triggerable<String, VoidNamespace> {
  private static final long serialVersionUID = 1L;

  /** Decides whether two rows with equal keys match. */
  public interface Condition extends Serializable {
    boolean holds(List<@Nullable Object> leftThenRight);
  }

  /**
   * One input, whose rows have the join's columns and then their keys.
   *
   * @param time the position of the time
   * @param lifeMillis how long after its time the watermark rules out partners for a row
   */
  public record Side(RowType columns, int keys, int time, long lifeMillis)
      implements Serializable {}

  private final JoinKind kind;
  private final Side left;
  private final Side right;
  private final Condition condition;
  private final long holdBack;

  private transient @Nullable Rows leftRows;
  private transient @Nullable Rows rightRows;
  private transient @Nullable ValueState<Long> lastNumber;
  private transient @Nullable InternalTimerService<VoidNamespace> timers;

  /** Watermarks are passed on less {@code holdBack} milliseconds. */
  public TimedJoinOperator(Join join, Side left, Side right, Condition condition, long holdBack) {
    super(join.rowType());
    calling(Expression.userCode(List.of(join.keys().rest())));
    this.kind = join.kind();
    this.left = left;
    this.right = right;
    this.condition = condition;
    this.holdBack = holdBack;
  }

  /** One side's rows for the current key, by number: when each expires, if it matched, the row. */
  private final class Rows {
    final Side side;
    final RowBytes bytes;
    final int width;
    final MapState<Long, Tuple3<Long, Boolean, byte[]>> state;

    Rows(String name, Side side) {
      this.side = side;
      this.bytes = new RowBytes(side.columns());
      this.width = side.columns().size() - side.keys();
      this.state =
          getRuntimeContext()
              .getMapState(
                  new MapStateDescriptor<>(
                      name,
                      Types.LONG,
                      Types.TUPLE(Types.LONG, Types.BOOLEAN, Types.PRIMITIVE_ARRAY(Types.BYTE))));
    }

    List<@Nullable Object> values(byte[] row) {
      return bytes.read(row).subList(0, width);
    }

    List<@Nullable Object> nulls() {
      return Collections.nCopies(width, null);
    }
  }

  @Override
  public void open() throws Exception {
    super.open();
    leftRows = new Rows("left", left);
    rightRows = new Rows("right", right);
    lastNumber = getRuntimeContext().getState(new ValueStateDescriptor<>("number", Types.LONG));
    timers = getInternalTimerService("expiry", VoidNamespaceSerializer.INSTANCE, this);
  }

  @Override
  public void processElement1(StreamRecord<Tuple2<String, byte[]>> element) throws Exception {
    add(element.getValue().f1, requireNonNull(leftRows), requireNonNull(rightRows), true);
  }

  @Override
  public void processElement2(StreamRecord<Tuple2<String, byte[]>> element) throws Exception {
    add(element.getValue().f1, requireNonNull(rightRows), requireNonNull(leftRows), false);
  }

  private void add(byte[] encoded, Rows own, Rows others, boolean isLeft) throws Exception {
    List<@Nullable Object> row = own.bytes.read(encoded);
    boolean hasNullKey = row.subList(own.width, row.size()).contains(null);
    boolean matched = !hasNullKey && match(row.subList(0, own.width), others, isLeft);
    long expiry = EventTimes.millis(row.get(own.side.time())) + own.side.lifeMillis();
    Long last = requireNonNull(lastNumber).value();
    long number = last == null ? 0 : last + 1;
    lastNumber.update(number);
    own.state.put(number, Tuple3.of(expiry, matched, encoded));
    requireNonNull(timers).registerEventTimeTimer(VoidNamespace.INSTANCE, expiry);
  }

  private boolean match(List<@Nullable Object> row, Rows others, boolean isLeft) throws Exception {
    boolean matched = false;
    for (Map.Entry<Long, Tuple3<Long, Boolean, byte[]>> entry : others.state.entries()) {
      Tuple3<Long, Boolean, byte[]> held = entry.getValue();
      List<@Nullable Object> other = others.values(held.f2);
      List<@Nullable Object> pair = isLeft ? concat(row, other) : concat(other, row);
      if (condition.holds(pair)) {
        matched = true;
        if (!held.f1) {
          entry.setValue(Tuple3.of(held.f0, true, held.f2));
        }
        if (!kind.onlyFilters()) {
          emit(pair);
        }
      }
    }
    return matched;
  }

  @Override
  public void onEventTime(InternalTimer<String, VoidNamespace> timer) throws Exception {
    Rows lefts = requireNonNull(leftRows);
    Rows rights = requireNonNull(rightRows);
    expire(
        lefts,
        timer.getTimestamp(),
        (row, matched) -> {
          if (kind == (matched ? JoinKind.SEMI : JoinKind.ANTI)) {
            emit(lefts.values(row));
          } else if (!matched && kind.padsLeftRows()) {
            emit(concat(lefts.values(row), rights.nulls()));
          }
        });
    expire(
        rights,
        timer.getTimestamp(),
        (row, matched) -> {
          if (!matched && kind.padsRightRows()) {
            emit(concat(lefts.nulls(), rights.values(row)));
          }
        });
    if (lefts.state.isEmpty() && rights.state.isEmpty()) {
      lefts.state.clear();
      rights.state.clear();
      requireNonNull(lastNumber).clear();
    }
  }

  private static void expire(Rows rows, long time, BiConsumer<byte[], Boolean> action)
      throws Exception {
    for (var entries = rows.state.iterator(); entries.hasNext(); ) {
      Tuple3<Long, Boolean, byte[]> held = entries.next().getValue();
      if (held.f0 <= time) {
        action.accept(held.f2, held.f1);
        entries.remove();
      }
    }
  }

  @Override
  public void onProcessingTime(InternalTimer<String, VoidNamespace> timer) {}

  @Override
  protected Watermark outgoing(Watermark mark) {
    long time = mark.getTimestamp();
    return time == Long.MAX_VALUE
        ? mark
        : new Watermark(Math.max(time, Long.MIN_VALUE + holdBack) - holdBack);
  }

  private static List<@Nullable Object> concat(
      List<@Nullable Object> first, List<@Nullable Object> second) {
    List<@Nullable Object> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
