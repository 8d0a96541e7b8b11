package dev.typeframe.benchmarks.streams;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/** Folds a changelog into a {@link Digest}. A JVM runs one job at a time, so one total serves. */
public record DigestSink<T>(Reader<T> reader) implements Sink<T> {
  private static final AtomicReference<Digest> TOTAL = new AtomicReference<>(Digest.EMPTY);

  /** Reads an engine's form of a change. */
  public interface Reader<T> extends Serializable {
    boolean adds(T change);

    long hash(T change);
  }

  /** Returns the digest of all that was written since the last call. */
  static Digest take() {
    return TOTAL.getAndSet(Digest.EMPTY);
  }

  @Override
  public SinkWriter<T> createWriter(WriterInitContext context) {
    return new SinkWriter<>() {
      private long rows;
      private long checksum;

      @Override
      public void write(T change, Context context) {
        int sign = reader.adds(change) ? 1 : -1;
        rows += sign;
        checksum += sign * reader.hash(change);
      }

      @Override
      public void flush(boolean endOfInput) {
        if (endOfInput) {
          TOTAL.accumulateAndGet(new Digest(rows, checksum), Digest::plus);
        }
      }

      @Override
      public void close() {}
    };
  }
}
