package dev.typeframe.benchmarks.streams;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.CompletableFuture.runAsync;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.core.io.InputStatus;

/**
 * The times at which events happen, in every task alike. It claims to be endless, so that engines
 * treat it as a stream, and saves no position, since a benchmark's job never restarts.
 */
final class Ticks extends NumberSequenceSource {
  private static final long serialVersionUID = 1L;
  private static final long LAG_MILLIS = 4000;

  /** Flink's default interval, counted in event time so that a faster job gets no fewer. */
  private static final long WATERMARK_MILLIS = 200;

  private final Pace pace;

  Ticks(Pace pace) {
    super(0, 0);
    this.pace = pace;
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<Long, NumberSequenceSplit> createReader(SourceReaderContext context) {
    return new Reader(pace);
  }

  WatermarkStrategy<Long> watermarks() {
    boolean live = pace.live();
    return WatermarkStrategy.<Long>forGenerator(context -> new Watermarks(live))
        .withTimestampAssigner((time, none) -> time);
  }

  private record Watermarks(boolean live) implements WatermarkGenerator<Long> {
    @Override
    public void onEvent(Long tick, long time, WatermarkOutput output) {
      if (live) {
        output.emitWatermark(new Watermark(time));
      } else if (time % WATERMARK_MILLIS == 0) {
        output.emitWatermark(new Watermark(time - LAG_MILLIS));
      }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {}
  }

  private static final class Reader implements SourceReader<Long, NumberSequenceSplit> {
    private final Pace pace;
    private long first = Pace.START;
    private long done;

    Reader(Pace pace) {
      this.pace = pace;
    }

    @Override
    public void start() {
      if (pace.live()) {
        first = (System.currentTimeMillis() / pace.millisPerTick() + 1) * pace.millisPerTick();
      }
    }

    @Override
    public InputStatus pollNext(ReaderOutput<Long> output) {
      if (millisToWait() > 0) {
        return InputStatus.NOTHING_AVAILABLE;
      }
      output.collect(next());
      return ++done < pace.ticks() ? InputStatus.MORE_AVAILABLE : InputStatus.END_OF_INPUT;
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
      return millisToWait() > 0
          ? runAsync(() -> {}, delayedExecutor(millisToWait(), MILLISECONDS, Runnable::run))
          : completedFuture(null);
    }

    @Override
    public List<NumberSequenceSplit> snapshotState(long checkpoint) {
      return List.of();
    }

    @Override
    public void addSplits(List<NumberSequenceSplit> splits) {}

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() {}

    private long next() {
      return first + done * pace.millisPerTick();
    }

    private long millisToWait() {
      return pace.live() ? next() - System.currentTimeMillis() : 0;
    }
  }
}
