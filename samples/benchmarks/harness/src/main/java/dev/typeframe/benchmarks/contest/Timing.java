package dev.typeframe.benchmarks.contest;

import java.time.Duration;

/** What one round measures. */
public enum Timing {
  /** One run in a warm JVM. */
  WARM(Duration.ZERO, Duration.ZERO),
  /** The median of many short runs in a warm JVM, each with a new constant. */
  REPEATED(Duration.ofSeconds(10), Duration.ofSeconds(3)),
  /** From starting a JVM to its first answer. */
  COLD(Duration.ZERO, Duration.ZERO);

  final Duration warmUp;
  final Duration round;

  Timing(Duration warmUp, Duration round) {
    this.warmUp = warmUp;
    this.round = round;
  }
}
