package dev.typeframe.flink.testing;

import dev.typeframe.internal.frame.HiddenNames;
import dev.typeframe.internal.frame.TablePrinter;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.RowType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the rows of a frame with expected ones, and lays out how they differ. */
final class RowDifferences {
  private static final int MOST_ROWS = 50;

  /** Wider than in {@code show}, because the difference may be at the end of a value. */
  private static final int WIDEST_CELL = 1000;

  private final RowType layout;
  private final List<List<@Nullable Object>> expected;
  private final List<List<@Nullable Object>> actual;

  RowDifferences(RowType columns, List<Chunk> expected, Chunk actual) {
    List<Field> fields = new ArrayList<>(columns.fields());
    String name = columns.contains("row") ? new HiddenNames(columns.names()).next("row") : "row";
    fields.add(0, new Field(name, DataType.STRING));
    this.layout = RowType.of(fields);
    this.expected = expected.stream().flatMap(RowDifferences::rows).toList();
    this.actual = rows(actual).toList();
  }

  private static Stream<List<@Nullable Object>> rows(Chunk chunk) {
    return IntStream.range(0, chunk.size).mapToObj(chunk::row);
  }

  /** Returns a table of the rows that only one side has, if there are any. */
  Optional<String> inContent() {
    List<List<@Nullable Object>> missing = without(expected, actual);
    List<List<@Nullable Object>> unexpected = without(actual, expected);
    if (missing.isEmpty() && unexpected.isEmpty()) {
      return Optional.empty();
    }
    Chunk table = new Chunk(layout, 0);
    missing.stream().limit(MOST_ROWS).forEach(row -> add(table, "missing", row));
    unexpected.stream().limit(MOST_ROWS).forEach(row -> add(table, "unexpected", row));
    return Optional.of(
        print(table)
            + "%s missing, %s unexpected, %s as expected"
                .formatted(missing.size(), unexpected.size(), expected.size() - missing.size()));
  }

  /** Returns a table of the first position at which the rows differ, if there is one. */
  Optional<String> inOrder() {
    for (int i = 0; i < Math.min(expected.size(), actual.size()); i++) {
      if (!expected.get(i).equals(actual.get(i))) {
        Chunk table = new Chunk(layout, 0);
        add(table, "expected at " + i, expected.get(i));
        add(table, "found at " + i, actual.get(i));
        return Optional.of(print(table).stripTrailing());
      }
    }
    return Optional.empty();
  }

  private static <T> List<T> without(List<T> rows, List<T> others) {
    Map<T, Integer> unmatched = new HashMap<>();
    others.forEach(row -> unmatched.merge(row, 1, Integer::sum));
    List<T> rest = new ArrayList<>();
    for (T row : rows) {
      if (unmatched.merge(row, -1, Integer::sum) < 0) {
        rest.add(row);
      }
    }
    return rest;
  }

  private static void add(Chunk table, String verdict, List<@Nullable Object> row) {
    List<@Nullable Object> values = new ArrayList<>(row);
    values.add(0, verdict);
    table.add(values);
  }

  private String print(Chunk table) {
    return TablePrinter.print(layout, table, table.size, WIDEST_CELL);
  }
}
