package dev.typeframe.flink.internal.io;

import static java.util.stream.Collectors.joining;

import dev.typeframe.internal.value.Bytes;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.RowType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** Seeded internal values of any type, with many awkward ones among them. */
public final class RandomValues {
  private static final List<Double> DOUBLES =
      List.of(0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 1.5, -2.0);
  private static final String UNITS =
      "\0ab\u007F\u00E9\u0100\u3FFF\u4E2D\uD7FF\uD83D\uDE00\uDFFF\uE000\uFFFF";

  private final Random random;

  public RandomValues(long seed) {
    random = new Random(seed);
  }

  /** Returns columns of every kind, each with and without nulls. */
  public static RowType everyType() {
    DataType text = DataType.STRING.orNull();
    DataType point =
        DataType.row(RowType.of(new Field("x", DataType.DOUBLE.orNull()), new Field("name", text)));
    List<Field> fields = new ArrayList<>();
    for (DataType type :
        List.of(
            DataType.BOOLEAN,
            DataType.BYTE,
            DataType.SHORT,
            DataType.INT,
            DataType.LONG,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.decimal(18, 2),
            DataType.decimal(38, 10),
            DataType.STRING,
            DataType.BYTES,
            DataType.DATE,
            DataType.TIME,
            DataType.DATE_TIME,
            DataType.INSTANT,
            DataType.DURATION,
            DataType.UUID,
            DataType.enumeration(List.of("A", "B")),
            DataType.list(point.orNull()),
            DataType.list(DataType.decimal(5, 1)),
            DataType.map(text, DataType.list(DataType.BOOLEAN)),
            DataType.multiset(DataType.LONG),
            point)) {
      fields.add(new Field(type.toString(), type));
      fields.add(new Field(type.orNull().toString(), type.orNull()));
    }
    return RowType.of(fields);
  }

  public List<List<Object>> rows(RowType type, int count) {
    return Stream.generate(() -> row(type.types())).limit(count).toList();
  }

  private List<Object> row(List<DataType> types) {
    List<Object> values = new ArrayList<>();
    types.forEach(type -> values.add(value(type)));
    return values;
  }

  public Object value(DataType type) {
    if (type.isNullable() && random.nextInt(4) == 0) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case BYTE -> bits(Byte.SIZE);
      case SHORT, DATE -> bits(Short.SIZE);
      case INT -> bits(Integer.SIZE);
      case LONG, DURATION -> bits(Long.SIZE);
      case TIME -> random.nextLong(Duration.ofDays(1).toNanos());
      case FLOAT, DOUBLE -> DOUBLES.get(random.nextInt(DOUBLES.size()));
      case DECIMAL -> decimal(type);
      case STRING -> text();
      case BYTES -> new Bytes(text().getBytes(StandardCharsets.UTF_16LE));
      case DATE_TIME, INSTANT -> Instant.ofEpochSecond(bits(40), random.nextInt(1_000_000_000));
      case UUID -> new UUID(random.nextLong(), random.nextLong()).toString();
      case ENUM -> type.symbols().get(random.nextInt(type.symbols().size()));
      case LIST -> row(Collections.nCopies(random.nextInt(3), type.element()));
      case MAP, MULTISET -> map(type);
      case ROW -> row(type.fields().types());
    };
  }

  private long bits(int count) {
    return random.nextInt(8) == 0 ? -1L << (count - 1) : random.nextLong() >> (Long.SIZE - count);
  }

  private BigDecimal decimal(DataType type) {
    BigInteger digits = new BigInteger(random.nextInt(type.precision() * 3), random);
    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
  }

  private String text() {
    return random
        .ints(random.nextInt(4), 0, random.nextBoolean() ? 5 : UNITS.length())
        .mapToObj(i -> UNITS.substring(i, i + 1))
        .collect(joining());
  }

  private Map<Object, Object> map(DataType type) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = random.nextInt(3); i > 0; i--) {
      map.put(value(type.key()), value(type.value()));
    }
    return map;
  }
}
