package dev.typeframe.processor;

import com.squareup.javapoet.TypeName;
import dev.typeframe.expr.BoolExpr;
import dev.typeframe.expr.BytesExpr;
import dev.typeframe.expr.DateExpr;
import dev.typeframe.expr.DateTimeExpr;
import dev.typeframe.expr.DoubleExpr;
import dev.typeframe.expr.DurationExpr;
import dev.typeframe.expr.InstantExpr;
import dev.typeframe.expr.IntExpr;
import dev.typeframe.expr.LongExpr;
import dev.typeframe.expr.NullableBool;
import dev.typeframe.expr.NullableBytes;
import dev.typeframe.expr.NullableDate;
import dev.typeframe.expr.NullableDateTime;
import dev.typeframe.expr.NullableDouble;
import dev.typeframe.expr.NullableDuration;
import dev.typeframe.expr.NullableInstant;
import dev.typeframe.expr.NullableInt;
import dev.typeframe.expr.NullableLong;
import dev.typeframe.expr.NullableText;
import dev.typeframe.expr.NullableTime;
import dev.typeframe.expr.NullableUuid;
import dev.typeframe.expr.TextExpr;
import dev.typeframe.expr.TimeExpr;
import dev.typeframe.expr.UuidExpr;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Optional;

/** The component types that need no details and hold no other type. */
enum Scalar {
  BOOLEAN(Boolean.class, BoolExpr.class, NullableBool.class),
  BYTE(Byte.class, IntExpr.class, NullableInt.class),
  SHORT(Short.class, IntExpr.class, NullableInt.class),
  INT(Integer.class, IntExpr.class, NullableInt.class),
  LONG(Long.class, LongExpr.class, NullableLong.class),
  FLOAT(Float.class, DoubleExpr.class, NullableDouble.class),
  DOUBLE(Double.class, DoubleExpr.class, NullableDouble.class),
  CHAR(Character.class, TextExpr.class, NullableText.class),
  STRING(String.class, TextExpr.class, NullableText.class),
  BYTES(byte[].class, BytesExpr.class, NullableBytes.class),
  DATE(LocalDate.class, DateExpr.class, NullableDate.class),
  TIME(LocalTime.class, TimeExpr.class, NullableTime.class),
  DATE_TIME(LocalDateTime.class, DateTimeExpr.class, NullableDateTime.class),
  INSTANT(Instant.class, InstantExpr.class, NullableInstant.class),
  DURATION(Duration.class, DurationExpr.class, NullableDuration.class),
  UUID(java.util.UUID.class, UuidExpr.class, NullableUuid.class);

  private final Class<?> boxed;
  private final Class<?> leaf;
  private final Class<?> nullableLeaf;

  Scalar(Class<?> boxed, Class<?> leaf, Class<?> nullableLeaf) {
    this.boxed = boxed;
    this.leaf = leaf;
    this.nullableLeaf = nullableLeaf;
  }

  static Optional<Scalar> named(String qualifiedName) {
    return Arrays.stream(values())
        .filter(scalar -> scalar.boxed.getName().equals(qualifiedName))
        .findFirst();
  }

  TypeName boxed() {
    return TypeName.get(boxed);
  }

  Class<?> leaf(boolean nullable) {
    return nullable ? nullableLeaf : leaf;
  }

  boolean takesFormat() {
    return this == DATE || this == TIME || this == DATE_TIME || this == INSTANT;
  }
}
