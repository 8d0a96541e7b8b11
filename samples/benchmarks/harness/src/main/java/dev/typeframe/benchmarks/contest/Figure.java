package dev.typeframe.benchmarks.contest;

import dev.typeframe.benchmarks.worker.Reply;
import dev.typeframe.benchmarks.worker.Times;

/** One contestant's checked timings of one query, and its worker's peak memory by then. */
record Figure(Times times, long peakMegabytes) {
  static final Figure NONE = new Figure(Times.NONE, 0);

  int rounds() {
    return times.millis().size();
  }

  Figure plus(Reply reply) {
    return new Figure(times.plus(reply.millis()), Math.max(peakMegabytes, reply.peakMegabytes()));
  }
}
