package dev.typeframe.usage.writing;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Looks at what a test has written, without Typeframe's readers. */
public final class Written {
  private Written() {}

  /** Returns every file below a folder, hidden ones too, with "*" for the random part of names. */
  public static List<String> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString().replaceAll("-[-0-9a-f]{36}", "-*"))
          .sorted()
          .toList();
    }
  }

  /** Runs a statement in DuckDB, with a path for each question mark, and returns rows as text. */
  static List<String> duckDb(String sql, Path path) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute("SET threads = 1; SET autoinstall_known_extensions = false");
      List<String> rows = new ArrayList<>();
      if (statement.execute(sql.replace("?", "'" + path.toString().replace("'", "''") + "'"))) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          StringJoiner row = new StringJoiner(" | ");
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(result.getString(i));
          }
          rows.add(row.toString());
        }
      }
      return rows;
    }
  }

  static String refusal(Runnable call) {
    return requireNonNull(assertThrows(PlanException.class, call::run).getMessage());
  }

  static String badValue(Runnable call) {
    return requireNonNull(assertThrows(DataException.class, call::run).getMessage());
  }
}
