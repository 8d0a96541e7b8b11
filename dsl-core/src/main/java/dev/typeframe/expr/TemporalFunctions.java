package dev.typeframe.expr;

import dev.typeframe.internal.function.Times;
import java.time.temporal.TemporalUnit;

/**
 * What dates, times, date-times and instants offer. An instant has its date and hour in the
 * session's zone. Units are those of {@code ChronoUnit} from {@code NANOS} to {@code YEARS}, except
 * half days, and {@code IsoFields.QUARTER_YEARS}.
 *
 * @param <R> this class
 * @param <L> a long that is null where this is
 * @param <X> text that is null where this is
 * @param <A> a value of this kind that can be an operand
 * @param <P> an integer that can be an operand
 */
public interface TemporalFunctions<S, T, R, L, X, A extends Expr<?, ?>, P> extends Expr<S, T> {
  /**
   * Adds an amount of a unit. Days and longer units follow the calendar, so a month after 31
   * January is the last of February.
   */
  default R plus(long amount, TemporalUnit unit) {
    return Family.of(this).apply(Times.PLUS_UNITS, this, amount, Times.nameOf(unit));
  }

  /** Like {@link #plus(long, TemporalUnit)}. */
  default R plus(P amount, TemporalUnit unit) {
    return Family.of(this).apply(Times.PLUS_UNITS, this, amount, Times.nameOf(unit));
  }

  /** Goes back to the start of a unit. Weeks start on Monday. */
  default R truncatedTo(TemporalUnit unit) {
    return Family.of(this).apply(Times.TRUNCATE, this, Times.nameOf(unit));
  }

  /** Counts the whole units from this to an end; negative if that is earlier. */
  default L until(T end, TemporalUnit unit) {
    return Family.LONG.apply(Times.UNTIL, this, end, Times.nameOf(unit));
  }

  /** Counts the whole units from this to an end; negative if that is earlier. */
  default L until(A end, TemporalUnit unit) {
    return Family.LONG.apply(Times.UNTIL, this, end, Times.nameOf(unit));
  }

  /** Writes this by a {@link java.time.format.DateTimeFormatter} pattern, with English names. */
  default X format(String pattern) {
    return Family.TEXT.apply(Times.FORMAT, this, pattern);
  }
}
