package dev.typeframe.usage;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typeframe.DataFrame;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Kind;
import dev.typeframe.types.Row;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Checks that rows are what a schema declares: names, classes, digits and nullability. */
public final class Conformance {
  private Conformance() {}

  /** Runs a frame and returns its rows, each of which must suit the frame's schema. */
  public static List<Row> rows(DataFrame frame) {
    List<Row> rows = frame.collect();
    rows.forEach(row -> check(row, DataType.row(frame.schema())));
    return rows;
  }

  private static void check(Object value, DataType type) {
    if (value == null) {
      assertWithMessage("%s allows null", type).that(type.isNullable()).isTrue();
      return;
    }
    assertWithMessage("a value of %s", type).that(value).isInstanceOf(classOf(type.kind()));
    if (value instanceof BigDecimal decimal) {
      assertThat(decimal.scale()).isEqualTo(type.scale());
      assertThat(decimal.precision()).isAtMost(type.precision());
    } else if (value instanceof List<?> list) {
      list.forEach(element -> check(element, type.element()));
    } else if (value instanceof Map<?, ?> map) {
      map.keySet().forEach(key -> check(key, type.key()));
      map.values().forEach(entry -> check(entry, type.value()));
    } else if (value instanceof Row row) {
      assertThat(row.names()).isEqualTo(type.fields().names());
      type.fields().fields().forEach(field -> check(row.get(field.name()), field.type()));
    } else if (type.kind() == Kind.ENUM) {
      assertThat(type.symbols()).contains(value);
    }
  }

  private static Class<?> classOf(Kind kind) {
    return switch (kind) {
      case BOOLEAN -> Boolean.class;
      case BYTE -> Byte.class;
      case SHORT -> Short.class;
      case INT -> Integer.class;
      case LONG -> Long.class;
      case FLOAT -> Float.class;
      case DOUBLE -> Double.class;
      case DECIMAL -> BigDecimal.class;
      case STRING, ENUM -> String.class;
      case BYTES -> byte[].class;
      case DATE -> LocalDate.class;
      case TIME -> LocalTime.class;
      case DATE_TIME -> LocalDateTime.class;
      case INSTANT -> Instant.class;
      case DURATION -> Duration.class;
      case UUID -> UUID.class;
      case LIST -> List.class;
      case MAP, MULTISET -> Map.class;
      case ROW -> Row.class;
    };
  }
}
