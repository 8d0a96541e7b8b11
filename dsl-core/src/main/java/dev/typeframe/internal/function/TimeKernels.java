package dev.typeframe.internal.function;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;

/** Functions of epoch days, nanoseconds and instants. */
public final class TimeKernels {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long NANOS_PER_DAY = SECONDS_PER_DAY * NANOS_PER_SECOND;

  private TimeKernels() {}

  public static long dateOf(ZoneId zone, Instant instant) {
    long date = Math.floorDiv(localSeconds(zone, instant), SECONDS_PER_DAY);
    return ChronoField.EPOCH_DAY.checkValidValue(date);
  }

  @SuppressWarnings("JavaInstantGetSecondsGetNano") // The seconds are read by localSeconds.
  public static long timeOf(ZoneId zone, Instant instant) {
    return Math.floorMod(localSeconds(zone, instant), SECONDS_PER_DAY) * NANOS_PER_SECOND
        + instant.getNano();
  }

  private static long localSeconds(ZoneId zone, Instant instant) {
    ZoneOffset offset =
        zone instanceof ZoneOffset fixed ? fixed : zone.getRules().getOffset(instant);
    return instant.getEpochSecond() + offset.getTotalSeconds();
  }

  public static long year(long date) {
    return LocalDate.ofEpochDay(date).getYear();
  }

  public static long quarter(long date) {
    return (month(date) + 2) / 3;
  }

  public static long month(long date) {
    return LocalDate.ofEpochDay(date).getMonthValue();
  }

  public static long day(long date) {
    return LocalDate.ofEpochDay(date).getDayOfMonth();
  }

  /** The epoch began on a Thursday. */
  public static long dayOfWeek(long date) {
    return Math.floorMod(date + 3, 7) + 1L;
  }

  public static long dayOfYear(long date) {
    return LocalDate.ofEpochDay(date).getDayOfYear();
  }

  public static long week(long date) {
    return LocalDate.ofEpochDay(date).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
  }

  public static long hour(long time) {
    return time / (3600 * NANOS_PER_SECOND);
  }

  public static long minute(long time) {
    return time / (60 * NANOS_PER_SECOND) % 60;
  }

  public static long second(long time) {
    return time / NANOS_PER_SECOND % 60;
  }

  public static long nano(long time) {
    return time % NANOS_PER_SECOND;
  }

  public static long plusDays(long date, long days) {
    return ChronoField.EPOCH_DAY.checkValidValue(Math.addExact(date, days));
  }

  public static long daysBetween(long start, long end) {
    return end - start;
  }

  public static long plusOnClock(long time, long nanos) {
    return Math.floorMod(time + nanos % NANOS_PER_DAY, NANOS_PER_DAY);
  }

  public static long minusOnClock(long time, long nanos) {
    return plusOnClock(time, -(nanos % NANOS_PER_DAY));
  }

  public static Instant plusNanos(Instant instant, long nanos) {
    return instant.plusNanos(nanos);
  }

  public static Instant minusNanos(Instant instant, long nanos) {
    return instant.minusNanos(nanos);
  }

  public static long elapsed(Instant end, Instant start) {
    try {
      long seconds = end.getEpochSecond() - start.getEpochSecond();
      return Math.addExact(
          Math.multiplyExact(seconds, NANOS_PER_SECOND), end.getNano() - start.getNano());
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException("a duration is at most 292 years long; use until", e);
    }
  }

  public static long toEpochMilli(Instant instant) {
    return instant.toEpochMilli();
  }

  public static Instant ofEpochMilli(long millis) {
    return Instant.ofEpochMilli(millis);
  }
}
