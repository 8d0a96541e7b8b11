package dev.typeframe.expr;

import dev.typeframe.internal.function.Times;
import java.time.temporal.ChronoUnit;

/** What values with a date offer. {@code I} is an int that is null where this is. */
public interface DateFunctions<S, T, R, I, L, X, A extends Expr<?, ?>, P>
    extends TemporalFunctions<S, T, R, L, X, A, P> {
  /** Returns the year. */
  default I year() {
    return Family.INT.apply(Times.YEAR, this);
  }

  /** Returns the quarter, from 1 to 4. */
  default I quarter() {
    return Family.INT.apply(Times.QUARTER, this);
  }

  /** Returns the month, from 1 to 12. */
  default I month() {
    return Family.INT.apply(Times.MONTH, this);
  }

  /** Returns the day of the month, from 1. */
  default I day() {
    return Family.INT.apply(Times.DAY, this);
  }

  /** Returns the day of the week, from 1 for Monday to 7 for Sunday. */
  default I dayOfWeek() {
    return Family.INT.apply(Times.DAY_OF_WEEK, this);
  }

  /** Returns the day of the year, from 1. */
  default I dayOfYear() {
    return Family.INT.apply(Times.DAY_OF_YEAR, this);
  }

  /** Returns the ISO 8601 week, from 1 to 53. */
  default I week() {
    return Family.INT.apply(Times.WEEK, this);
  }

  /** Adds days of the calendar. */
  default R plusDays(long days) {
    return plus(days, ChronoUnit.DAYS);
  }

  /** Subtracts days of the calendar. */
  default R minusDays(long days) {
    return plusDays(-days);
  }

  /** Adds months of the calendar. */
  default R plusMonths(long months) {
    return plus(months, ChronoUnit.MONTHS);
  }

  /** Subtracts months of the calendar. */
  default R minusMonths(long months) {
    return plusMonths(-months);
  }

  /** Adds years of the calendar. */
  default R plusYears(long years) {
    return plus(years, ChronoUnit.YEARS);
  }

  /** Subtracts years of the calendar. */
  default R minusYears(long years) {
    return plusYears(-years);
  }
}
