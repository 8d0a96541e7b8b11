package dev.typeframe.expr;

import dev.typeframe.internal.function.Times;
import java.time.temporal.ChronoUnit;

/** What durations offer. {@code L} is a long that is null where this is. */
public interface DurationFunctions<S, T, L> extends Expr<S, T> {
  /** Counts the whole days of 24 hours. */
  default L toDays() {
    return Family.LONG.apply(Times.IN_UNITS, this, Times.nameOf(ChronoUnit.DAYS));
  }

  /** Counts the whole hours. */
  default L toHours() {
    return Family.LONG.apply(Times.IN_UNITS, this, Times.nameOf(ChronoUnit.HOURS));
  }

  /** Counts the whole minutes. */
  default L toMinutes() {
    return Family.LONG.apply(Times.IN_UNITS, this, Times.nameOf(ChronoUnit.MINUTES));
  }

  /** Counts the whole seconds. */
  default L toSeconds() {
    return Family.LONG.apply(Times.IN_UNITS, this, Times.nameOf(ChronoUnit.SECONDS));
  }

  /** Counts the whole milliseconds. */
  default L toMillis() {
    return Family.LONG.apply(Times.IN_UNITS, this, Times.nameOf(ChronoUnit.MILLIS));
  }

  /** Counts the whole nanoseconds. */
  default L toNanos() {
    return Family.LONG.apply(Times.IN_UNITS, this, Times.nameOf(ChronoUnit.NANOS));
  }
}
