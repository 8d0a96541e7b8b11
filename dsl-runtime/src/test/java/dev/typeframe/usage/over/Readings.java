package dev.typeframe.usage.over;

import static java.util.stream.Collectors.joining;

import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded rows with ties, nulls and times that differ by microseconds. Only the id is unique. */
final class Readings {
  static final RowType SCHEMA =
      RowType.of(
          new Field("id", DataType.LONG),
          new Field("site", DataType.STRING.orNull()),
          new Field("level", DataType.INT.orNull()),
          new Field("ratio", DataType.DOUBLE.orNull()),
          new Field("price", DataType.decimal(9, 2)),
          new Field("seen", DataType.INSTANT),
          new Field("taken", DataType.DATE.orNull()));

  private static final List<String> SITES = Arrays.asList("a", "é", "", null);

  private Readings() {}

  static List<Row> generate(SplittableRandom random, int count) {
    List<Row> rows = new ArrayList<>();
    for (long id = 0; id < count; id++) {
      rows.add(
          Row.of(
              id,
              SITES.get(random.nextInt(SITES.size())),
              random.nextInt(5) == 0 ? null : random.nextInt(-count / 4 - 2, count / 4 + 2),
              random.nextInt(5) == 0 ? null : random.nextInt(-count, count) / 4.0,
              BigDecimal.valueOf(random.nextInt(-count, count) * 25L, 2),
              Instant.EPOCH.plusNanos(random.nextInt(-count, count) * 250_000L),
              random.nextInt(5) == 0 ? null : LocalDate.ofEpochDay(random.nextInt(count / 2 + 1))));
    }
    return rows;
  }

  /** Returns the statement that gives DuckDB the same rows, as the table {@code readings}. */
  static String createTable(List<Row> rows) {
    return "CREATE OR REPLACE TABLE readings (id BIGINT, site VARCHAR, level INT, ratio DOUBLE,"
        + " price DECIMAL(9, 2), seen TIMESTAMP, taken DATE); INSERT INTO readings VALUES "
        + rows.stream()
            .map(
                row ->
                    row.values().stream()
                        .map(value -> value == null ? "NULL" : "'" + value + "'")
                        .collect(joining(", ", "(", ")")))
            .collect(joining(", "));
  }
}
