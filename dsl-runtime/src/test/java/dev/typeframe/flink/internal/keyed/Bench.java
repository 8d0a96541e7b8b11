package dev.typeframe.flink.internal.keyed;

import static java.util.Objects.requireNonNull;

import dev.typeframe.internal.message.CallSite;
import dev.typeframe.internal.plan.UserStep;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.RowType;
import java.util.function.Function;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/** One task of a keyed operator, whose caches a test uses directly. */
final class Bench<C> implements AutoCloseable {
  enum Backend {
    HEAP,
    ROCKSDB
  }

  private final KeyedOneInputStreamOperatorTestHarness<Integer, Tuple2<Integer, Chunk>, Chunk>
      harness;
  private @Nullable KeyedStore store;
  private @Nullable C caches;

  Bench(
      Backend backend,
      String memory,
      @Nullable OperatorSubtaskState saved,
      Function<KeyedStore, C> open)
      throws Exception {
    KeyedLogic.Factory factory =
        (given, output) -> {
          store = given;
          caches = open.apply(given);
          return (input, rows) -> {};
        };
    UserStep step = new UserStep("groupBy", CallSite.UNKNOWN, null);
    harness =
        new KeyedOneInputStreamOperatorTestHarness<>(
            new KeyedOperator.OneInput(RowType.of(), step, factory),
            part -> part.f0,
            Types.INT,
            4,
            1,
            0);
    harness.getEnvironment().getJobConfiguration().setString("typeframe.task.memory", memory);
    harness.setStateBackend(
        backend == Backend.HEAP ? new HashMapStateBackend() : new EmbeddedRocksDBStateBackend());
    try {
      harness.initializeState(saved);
      harness.open();
    } catch (RuntimeException e) {
      harness.getOperator().close();
      throw e;
    }
  }

  KeyedStore store() {
    return requireNonNull(store);
  }

  C caches() {
    return requireNonNull(caches);
  }

  void setClock(long millis) throws Exception {
    harness.setProcessingTime(millis);
    store().readClock();
  }

  OperatorSubtaskState snapshot() throws Exception {
    harness.prepareSnapshotPreBarrier(1);
    return harness.snapshot(1, 1);
  }

  @Override
  public void close() {
    try {
      harness.close();
    } catch (Exception e) {
      throw new FlinkRuntimeException(e);
    }
  }
}
