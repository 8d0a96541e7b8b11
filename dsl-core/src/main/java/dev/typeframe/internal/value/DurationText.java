package dev.typeframe.internal.value;

import dev.typeframe.error.PlanException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lengths of time as Flink's settings spell them: "90 s", "1h", "2 days" or "PT1H30M". */
public final class DurationText {
  private static final Pattern AMOUNT_AND_UNIT = Pattern.compile("(\\d+)\\s*(\\p{L}*)");

  private DurationText() {}

  /**
   * Returns the duration. A bare number counts milliseconds.
   *
   * @throws PlanException if the text is no duration
   */
  public static Duration parse(String text) {
    Matcher parts = AMOUNT_AND_UNIT.matcher(text.strip());
    try {
      return parts.matches()
          ? Duration.of(Long.parseLong(parts.group(1)), unit(parts.group(2)))
          : Duration.parse(text.strip());
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new PlanException(
          "'"
              + text
              + "' is no duration; write a whole number and one of ns, us, ms, s, min, h and d, such as \"90 s\".",
          e);
    }
  }

  private static ChronoUnit unit(String label) {
    return switch (label.toLowerCase(Locale.ROOT)) {
      case "d", "day", "days" -> ChronoUnit.DAYS;
      case "h", "hour", "hours" -> ChronoUnit.HOURS;
      case "m", "min", "mins", "minute", "minutes" -> ChronoUnit.MINUTES;
      case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
      case "", "ms", "milli", "millis", "millisecond", "milliseconds" -> ChronoUnit.MILLIS;
      case "us", "µs", "micro", "micros", "microsecond", "microseconds" -> ChronoUnit.MICROS;
      case "ns", "nano", "nanos", "nanosecond", "nanoseconds" -> ChronoUnit.NANOS;
      default -> throw new IllegalArgumentException("Unknown unit " + label);
    };
  }
}
