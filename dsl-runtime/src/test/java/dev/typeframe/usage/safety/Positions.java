package dev.typeframe.usage.safety;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** An endless source of the numbers from zero on, which gives as many as its {@link Run} orders. */
@SuppressWarnings("deprecation") // The newer kind of source takes four classes to do the same.
final class Positions
    implements org.apache.flink.streaming.api.functions.source.legacy.SourceFunction<Long>,
        CheckpointedFunction {
  private static final long serialVersionUID = 1L;

  /** Where the source stops next. */
  sealed interface Stop {
    record At(long position) implements Stop {}

    record Failure() implements Stop {}

    record End() implements Stop {}
  }

  private final UUID id;
  private long next;
  private volatile boolean cancelled;
  private transient @Nullable ListState<Long> saved;

  private Positions(UUID id) {
    this.id = id;
  }

  static DataStream<Long> of(UUID run, StreamExecutionEnvironment environment) {
    return environment.addSource(new Positions(run), "positions", Types.LONG).uid("positions");
  }

  @Override
  public void run(SourceContext<Long> context) throws InterruptedException {
    Run run = Run.of(id);
    while (!cancelled) {
      Stop stop = run.orders.poll(10, TimeUnit.MILLISECONDS);
      if (stop instanceof Stop.At at) {
        while (next < at.position() && !cancelled) {
          synchronized (context.getCheckpointLock()) {
            context.collect(next++);
          }
        }
        run.arrivals.release();
      } else if (stop instanceof Stop.Failure) {
        throw new IllegalStateException("The test fails this task");
      } else if (stop instanceof Stop.End) {
        return;
      }
    }
  }

  @Override
  public void cancel() {
    cancelled = true;
  }

  @Override
  public void snapshotState(FunctionSnapshotContext context) throws Exception {
    requireNonNull(saved).update(List.of(next));
    Run.of(id).barriers.release();
  }

  @Override
  public void initializeState(FunctionInitializationContext context) throws Exception {
    saved =
        context.getOperatorStateStore().getListState(new ListStateDescriptor<>("next", Types.LONG));
    saved.get().forEach(position -> next = position);
    if (context.isRestored()) {
      Run.of(id).restores.release();
    }
  }
}
