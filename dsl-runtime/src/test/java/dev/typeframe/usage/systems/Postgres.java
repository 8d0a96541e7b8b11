package dev.typeframe.usage.systems;

import dev.typeframe.flink.connector.Database;
import dev.typeframe.usage.ServerTests;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The throw-away server of the tests that are tagged "server". */
final class Postgres {
  static final String URL = System.getenv(ServerTests.POSTGRES_URL);
  static final Database DATABASE = Database.at(URL);

  private Postgres() {}

  static void run(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(URL);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Returns each row's values as the database prints them, between bars. */
  static List<String> query(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(URL);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        StringJoiner line = new StringJoiner("|");
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          line.add(rows.getString(i));
        }
        lines.add(line.toString());
      }
      return lines;
    }
  }
}
