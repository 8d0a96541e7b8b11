package dev.typeframe.internal.engine;

import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.value.ChunkReader;
import java.time.ZoneId;

/** Runs plans. Many threads may share one. */
public interface Engine {
  /** The zone in which instants have dates and hours. */
  ZoneId zone();

  /** Returns whether every plan runs in streaming mode, even one whose sources are all bounded. */
  default boolean alwaysStreams() {
    return false;
  }

  /**
   * Starts running a plan. The chunks have exactly the plan's columns; the caller closes the
   * reader.
   */
  ChunkReader execute(PlanNode plan);

  /**
   * Like {@link #execute}, but gives a result that updates as it changes. Its chunks then have one
   * more vector, of longs: 0 to insert the row, 1 and 2 for the rows before and after an update,
   * and 3 to delete it.
   */
  default ChunkReader changes(PlanNode plan) {
    return execute(plan);
  }

  /** Writes a bounded plan's final rows, or starts writing an unbounded one that only inserts. */
  Run write(PlanNode plan, CsvSink sink);

  /** Returns how the plan would run, without running it. */
  String explain(PlanNode plan);
}
