package dev.typeframe.usage.over;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.typeframe.Functions.col;
import static java.util.stream.Collectors.joining;

import dev.typeframe.DataFrame;
import dev.typeframe.expr.Expr;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.types.Row;
import dev.typeframe.usage.Conformance;
import dev.typeframe.usage.Sessions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Holds seeded windows to DuckDB's results. {@code -Dtypeframe.plans=N} runs more of them. */
@Timeout(180)
final class RandomWindowsTest {

  @Test
  void directHostAgreesWithDuckDb() throws SQLException {
    check(Sessions.local(), 100, false);
  }

  @Test
  void compiledRouteAgreesWithDuckDb() throws SQLException {
    check(Sessions.cluster(), 5, false);
  }

  @Test
  void tableRouteAgreesWithDuckDb() throws SQLException {
    check(Sessions.table(), 5, true);
  }

  private static void check(FlinkSession session, int plans, boolean firstSuitsFlink)
      throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute("SET threads = 1; SET autoinstall_known_extensions = false");
      for (int seed = 0; seed < Integer.getInteger("typeframe.plans", plans); seed++) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Row> rows = Readings.generate(random, seed % 40 == 1 ? 4_500 : random.nextInt(1, 60));
        RandomWindows windows = new RandomWindows(random);
        List<RandomWindows.Both> functions = new ArrayList<>(windows.next(firstSuitsFlink));
        functions.addAll(windows.next(false));

        List<Expr<?, ?>> columns = new ArrayList<>(List.of(col("id")));
        functions.forEach(function -> columns.add(function.column().as("c" + columns.size())));
        // A union is read by two tasks, so the partitions have to be brought together.
        DataFrame input =
            session
                .fromRows(Readings.SCHEMA, rows.subList(0, rows.size() / 2))
                .unionAll(
                    session.fromRows(Readings.SCHEMA, rows.subList(rows.size() / 2, rows.size())));
        List<Row> actual = Conformance.rows(input.select(columns).sort("id"));

        statement.execute(Readings.createTable(rows));
        compare(statement, functions, actual, seed);
      }
    }
  }

  private static void compare(
      Statement duckDb, List<RandomWindows.Both> functions, List<Row> actual, int seed)
      throws SQLException {
    String columns = functions.stream().map(RandomWindows.Both::sql).collect(joining(", "));
    try (ResultSet expected =
        duckDb.executeQuery("SELECT " + columns + " FROM readings ORDER BY id")) {
      for (Row row : actual) {
        assertThat(expected.next()).isTrue();
        for (int i = 1; i < row.size(); i++) {
          var that =
              assertWithMessage("seed %s, id %s: %s", seed, row.get(0), functions.get(i - 1).sql());
          if (row.get(i) instanceof Number ours && expected.getObject(i) instanceof Number theirs) {
            that.that(ours.doubleValue()).isWithin(1e-6).of(theirs.doubleValue());
          } else {
            that.that(row.get(i)).isEqualTo(expected.getObject(i));
          }
        }
      }
      assertThat(expected.next()).isFalse();
    }
  }
}
