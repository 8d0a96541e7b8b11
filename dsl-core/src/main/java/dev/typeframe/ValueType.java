package dev.typeframe;

import dev.typeframe.internal.codec.ValueCodec;
import dev.typeframe.internal.udf.JavaType;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The type of a function's parameter or result: a column type, and the Java class {@code T} of its
 * values. It refuses null until {@link #orNull} allows it. Immutable.
 */
public final class ValueType<T extends @Nullable Object> {
  /** True or false. */
  public static final ValueType<Boolean> BOOLEAN = plain(DataType.BOOLEAN);

  /** A 32-bit integer. */
  public static final ValueType<Integer> INT = plain(DataType.INT);

  /** A 64-bit integer. */
  public static final ValueType<Long> LONG = plain(DataType.LONG);

  /** A 64-bit floating-point number. */
  public static final ValueType<Double> DOUBLE = plain(DataType.DOUBLE);

  /** Text. */
  public static final ValueType<String> STRING = plain(DataType.STRING);

  /** Bytes. */
  public static final ValueType<byte[]> BYTES = plain(DataType.BYTES);

  /** A day of the calendar. */
  public static final ValueType<LocalDate> DATE = plain(DataType.DATE);

  /** A time of day. */
  public static final ValueType<LocalTime> TIME = plain(DataType.TIME);

  /** A date and time in no zone. */
  public static final ValueType<LocalDateTime> DATE_TIME = plain(DataType.DATE_TIME);

  /** A point in time. */
  public static final ValueType<Instant> INSTANT = plain(DataType.INSTANT);

  /** A length of time. */
  public static final ValueType<Duration> DURATION = plain(DataType.DURATION);

  /** A universally unique identifier. */
  public static final ValueType<java.util.UUID> UUID = plain(DataType.UUID);

  private final ValueCodec codec;

  private ValueType(ValueCodec codec) {
    this.codec = codec;
  }

  private static <T> ValueType<T> plain(DataType type) {
    return new ValueType<>(ValueCodec.of(type));
  }

  /** Returns any type, with the classes that {@link dev.typeframe.types.Kind} lists. */
  public static ValueType<Object> of(DataType type) {
    return plain(type);
  }

  /** Returns exact numbers of {@code precision} digits, {@code scale} of them after the point. */
  public static ValueType<BigDecimal> decimal(int precision, int scale) {
    return plain(DataType.decimal(precision, scale));
  }

  /** Returns the constants of an enum. */
  public static <E extends Enum<E>> ValueType<E> enumeration(Class<E> type) {
    return new ValueType<>(ValueCodec.enumeration(type.getEnumConstants()));
  }

  /** Returns lists. Those that a function is given cannot be changed. */
  public static <E extends @Nullable Object> ValueType<List<E>> list(ValueType<E> element) {
    return new ValueType<>(ValueCodec.list(element.codec));
  }

  /** Returns maps. Those that a function is given cannot be changed. */
  public static <K, V extends @Nullable Object> ValueType<Map<K, V>> map(
      ValueType<K> key, ValueType<V> value) {
    return new ValueType<>(ValueCodec.map(key.codec, value.codec));
  }

  /** Returns records, given their frame's {@code SCHEMA}. A frame's columns are such a value. */
  public static <R> ValueType<R> record(RecordSchema<R, ?> schema) {
    return new ValueType<>(ValueCodec.record(schema));
  }

  /** Returns nested rows. */
  public static ValueType<Row> row(RowType fields) {
    return plain(DataType.row(fields));
  }

  /** Returns this type, allowing null. */
  public ValueType<@Nullable T> orNull() {
    return new ValueType<>(codec.orNull());
  }

  /** Returns the column type. */
  public DataType dataType() {
    return codec.type();
  }

  JavaType java() {
    return JavaType.of(codec);
  }

  @Override
  public String toString() {
    return codec.type().toString();
  }
}
