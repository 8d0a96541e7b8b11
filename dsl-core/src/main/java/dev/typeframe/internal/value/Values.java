package dev.typeframe.internal.value;

import static java.util.stream.Collectors.joining;

import dev.typeframe.types.DataType;
import dev.typeframe.types.RowType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes internal values for people to read. */
public final class Values {
  private static final int LONGEST = 200;

  private Values() {}

  /** Returns a value as messages and plans show it: text quoted, and anything long cut short. */
  public static String describe(@Nullable Object value, DataType type) {
    String text = toText(value, type);
    String shown = text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
    return value instanceof String ? "'" + shown + "'" : shown;
  }

  /** Returns a value as plain text, with dates and times in ISO 8601. */
  public static String toText(@Nullable Object value, DataType type) {
    if (value == null) {
      return "null";
    }
    return switch (type.kind()) {
      case FLOAT -> Float.toString(((Double) value).floatValue());
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case DATE -> LocalDate.ofEpochDay((Long) value).toString();
      case TIME -> LocalTime.ofNanoOfDay((Long) value).toString();
      case DATE_TIME -> LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC).toString();
      case DURATION -> Duration.ofNanos((Long) value).toString();
      case LIST ->
          ((List<?>) value)
              .stream()
                  .map(element -> toText(element, type.element()))
                  .collect(joining(", ", "[", "]"));
      case MAP, MULTISET ->
          ((Map<?, ?>) value)
              .entrySet().stream()
                  .map(
                      entry ->
                          toText(entry.getKey(), type.key())
                              + "="
                              + toText(entry.getValue(), type.value()))
                  .collect(joining(", ", "{", "}"));
      case ROW -> rowToText((List<?>) value, type.fields());
      default -> value.toString();
    };
  }

  private static String rowToText(List<?> values, RowType type) {
    return IntStream.range(0, type.size())
        .mapToObj(i -> type.field(i).name() + "=" + toText(values.get(i), type.field(i).type()))
        .collect(joining(", ", "(", ")"));
  }
}
