package dev.typeframe.benchmarks.data;

import static dev.typeframe.benchmarks.data.ColumnType.DOUBLE;
import static dev.typeframe.benchmarks.data.ColumnType.INT;
import static dev.typeframe.benchmarks.data.ColumnType.LONG;
import static dev.typeframe.benchmarks.data.ColumnType.TEXT;
import static dev.typeframe.benchmarks.data.TableColumn.optional;
import static dev.typeframe.benchmarks.data.TableColumn.required;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Shapes of data that TPC-H lacks. The row counts are those of scale 1. */
final class UntunedTables {
  private static final long USERS = 2_000_000;
  private static final long VISITS = 5_000_000;
  private static final long SENSORS = 10_000_000;
  private static final long READINGS = 12_000_000;
  private static final long WIDE_ROWS = 200_000;
  private static final int WIDE_COLUMNS = 200;

  /** Odd, so multiplying by it scatters numbers without making two of them equal. */
  private static final long SCATTER = 0x9E3779B97F4A7C15L;

  private static final List<String> WORDS =
      List.of("shoes", "café", "garden", "книги", "tools", "音楽", "travel, rail", "games");

  private UntunedTables() {}

  private interface RowMaker {
    List<?> row(long index, double scale, SplittableRandom random);
  }

  static List<Table> all() {
    return List.of(users(), visits(), readings(), wide());
  }

  private static Table users() {
    return table(
        "users",
        USERS,
        List.of(required("id", LONG), required("login", TEXT), required("tier", INT)),
        (index, scale, random) ->
            List.of(index, word(random) + Long.toHexString(random.nextLong()), index % 10));
  }

  /** Half of all visits are by one user; a third lack a country, and two thirds an amount. */
  private static Table visits() {
    return table(
        "visits",
        VISITS,
        List.of(
            required("visitor", LONG),
            required("page", TEXT),
            required("dwell", INT),
            optional("country", TEXT),
            optional("amount", LONG)),
        (index, scale, random) ->
            Arrays.asList(
                random.nextBoolean() ? 7 : random.nextLong(scaled(USERS, scale)),
                "/catalogue/" + word(random) + "/item-" + random.nextLong(scaled(50_000, scale)),
                random.nextInt(600),
                random.nextInt(3) == 0 ? null : "C" + random.nextInt(150),
                random.nextInt(3) == 0 ? random.nextLong(100_000) : null));
  }

  private static Table readings() {
    return table(
        "readings",
        READINGS,
        List.of(required("sensor", LONG), required("level", INT)),
        (index, scale, random) ->
            List.of((index % scaled(SENSORS, scale)) * SCATTER, random.nextInt(100)));
  }

  private static Table wide() {
    List<ColumnType> types = List.of(INT, TEXT, INT, DOUBLE, INT);
    List<TableColumn> columns =
        IntStream.range(0, WIDE_COLUMNS)
            .mapToObj(i -> required("c" + i, types.get(i % types.size())))
            .toList();
    return table(
        "wide",
        WIDE_ROWS,
        columns,
        (index, scale, random) ->
            columns.stream().map(column -> cell(column.type(), random)).toList());
  }

  private static Object cell(ColumnType type, SplittableRandom random) {
    return switch (type) {
      case TEXT -> word(random);
      case DOUBLE -> random.nextInt(10_000) / 8.0;
      default -> random.nextInt(1000);
    };
  }

  private static Table table(String name, long rows, List<TableColumn> columns, RowMaker maker) {
    return new Table(
        name,
        columns,
        true,
        (scale, part, parts) -> {
          long count = scaled(rows, scale);
          return LongStream.range(count * part / parts, count * (part + 1) / parts)
              .mapToObj(index -> maker.row(index, scale, new SplittableRandom(index)));
        });
  }

  private static long scaled(long count, double scale) {
    return Math.max(1, Math.round(count * scale));
  }

  private static String word(SplittableRandom random) {
    return WORDS.get(random.nextInt(WORDS.size()));
  }
}
