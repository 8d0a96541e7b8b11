package dev.typeframe.usage.random;

import dev.typeframe.types.DataType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Types, values and names that tend to find faults. Values are few, so that keys repeat. */
final class Samples {
  static final DataType LEVEL = DataType.enumeration(List.of("LOW", "MID", "HIGH"));
  static final DataType MONEY = DataType.decimal(9, 2);
  static final DataType WIDE = DataType.decimal(30, 10);
  static final DataType NUMBERS = DataType.list(DataType.INT.orNull());
  static final DataType COUNTS = DataType.map(DataType.STRING, DataType.INT.orNull());

  static final List<String> NAMES =
      List.of(
          "a",
          "A",
          "id",
          "select",
          "two words",
          "back`tick",
          "quo\"te'",
          "größe",
          "名前",
          "a.b",
          "$f0",
          "EXPR$0",
          "*",
          "count()",
          "element",
          "new\nline",
          "%s",
          "*/ \\u000a",
          "f0",
          "inLeft");

  private static final Map<DataType, List<?>> VALUES = values();

  private Samples() {}

  static List<DataType> types() {
    return List.copyOf(VALUES.keySet());
  }

  /** Returns a value of one of {@link #types()}, which may be null if the type allows. */
  static Object value(DataType type, Dice dice) {
    if (type.isNullable() && dice.oneIn(4)) {
      return null;
    }
    List<?> values = VALUES.get(type.notNull());
    return values.get(dice.below(dice.oneIn(2) ? values.size() : Math.min(3, values.size())));
  }

  private static Map<DataType, List<?>> values() {
    Map<DataType, List<?>> values = new LinkedHashMap<>();
    values.put(DataType.BOOLEAN, List.of(true, false));
    values.put(DataType.BYTE, List.of(0, 1, 2, -1, 127, -128));
    values.put(DataType.SHORT, List.of(0, 1, 2, -3, 32767, -32768));
    values.put(DataType.INT, List.of(0, 1, 2, 3, -1, 7, 100, Integer.MAX_VALUE, Integer.MIN_VALUE));
    values.put(
        DataType.LONG,
        List.of(0, 1, 2, -1, 1L << 32, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE));
    values.put(DataType.FLOAT, List.of(0f, -0f, Float.NaN, 1f, 0.1f, -2.5f, Float.MAX_VALUE));
    values.put(
        DataType.DOUBLE,
        List.of(
            0.0,
            -0.0,
            Double.NaN,
            1.0,
            2.0,
            0.1,
            -2.5,
            Double.MAX_VALUE,
            Double.MIN_VALUE,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY));
    values.put(MONEY, decimals("0", "1", "2.5", "-0.01", "-2.55", "9999999.99", "-9999999.99"));
    values.put(
        DataType.decimal(18, 4), decimals("0", "1", "2.5", "0.0005", "-99999999999999.9999"));
    values.put(
        WIDE,
        decimals(
            "0",
            "1",
            "922337203.6854775808",
            "922337203.6854775807",
            "-922337203.6854775808",
            "2.5",
            "0.0000000001",
            "99999999999999999999.9999999999",
            "-12345678901234567890.5"));
    values.put(
        DataType.STRING,
        List.of(
            "",
            "a",
            "12",
            "A",
            "a ",
            " a",
            "ab",
            "a,b,",
            "é",
            "日本語",
            "😀",
            "ｚ",
            "it's",
            "%_",
            "-7",
            "\\\"",
            "UNKNOWN COUNTRY"));
    values.put(
        DataType.BYTES,
        List.of(
            new byte[0], new byte[] {0}, new byte[] {-1}, new byte[] {0, 0}, new byte[] {127, 1}));
    values.put(
        DataType.DATE,
        Stream.of(
                "1970-01-01",
                "2024-02-29",
                "1969-12-31",
                "2021-01-03",
                "2024-01-31",
                "1582-10-10",
                "0100-01-01",
                "9000-12-31")
            .map(LocalDate::parse)
            .toList());
    values.put(
        DataType.TIME,
        List.of(LocalTime.MIDNIGHT, LocalTime.MAX, LocalTime.ofNanoOfDay(1), LocalTime.NOON));
    List<LocalDateTime> times =
        Stream.of(
                "1970-01-01T00:00:00",
                "1969-12-31T23:59:59.999999",
                "2024-02-29T12:30:45.000001",
                "2024-02-29T12:30:45.000002",
                "0100-01-01T00:00:00",
                "9000-12-31T23:59:59.5")
            .map(LocalDateTime::parse)
            .toList();
    values.put(DataType.DATE_TIME, times);
    values.put(
        DataType.INSTANT, times.stream().map(time -> time.toInstant(ZoneOffset.UTC)).toList());
    values.put(
        DataType.DURATION,
        Stream.of(0L, 1L, -1L, 86_400_000_000_001L, Long.MAX_VALUE)
            .map(Duration::ofNanos)
            .toList());
    values.put(DataType.UUID, List.of(new UUID(0, 0), new UUID(-1, 1), new UUID(1, -1)));
    values.put(LEVEL, LEVEL.symbols());
    values.put(
        NUMBERS,
        List.of(
            List.of(),
            List.of(1),
            List.of(1, 2),
            Arrays.asList(2, null, 2),
            Collections.singletonList(null),
            List.of(Integer.MIN_VALUE)));
    values.put(
        DataType.list(DataType.STRING), List.of(List.of(), List.of("a"), List.of("😀", "", "a")));
    values.put(
        COUNTS,
        List.of(
            Map.of(),
            Map.of("a", 1),
            new TreeMap<>(Map.of("a", 2, "é", 3)),
            Collections.singletonMap("", null)));
    return values;
  }

  private static List<BigDecimal> decimals(String... texts) {
    return Stream.of(texts).map(BigDecimal::new).toList();
  }
}
