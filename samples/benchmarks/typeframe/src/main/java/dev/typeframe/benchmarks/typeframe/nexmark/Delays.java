package dev.typeframe.benchmarks.typeframe.nexmark;

import dev.typeframe.benchmarks.streams.DigestSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.flink.types.Row;

/** Notes how long after its cause each new row arrives. A JVM runs one job at a time. */
record Delays() implements DigestSink.Reader<Row> {
  private static final List<Long> MILLIS = Collections.synchronizedList(new ArrayList<>());

  /** Returns the delays since the last call, in ascending order. */
  static List<Long> take() {
    List<Long> delays = MILLIS.stream().sorted().toList();
    MILLIS.clear();
    return delays;
  }

  @Override
  public boolean adds(Row change) {
    return new Digests.Rows().adds(change);
  }

  @Override
  public long hash(Row change) {
    if (adds(change)) {
      MILLIS.add(System.currentTimeMillis() - Digests.cell(change.getField(0)));
    }
    return 0;
  }
}
