package dev.typeframe.flink.internal.jdbc;

import dev.typeframe.error.TypeframeException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One task's connection to a table's database, made when it is first needed. */
final class Link implements AutoCloseable {
  /** Servers and firewalls drop connections that are silent, so one that was is tested first. */
  private static final long QUIET_NANOS = Duration.ofSeconds(1).toNanos();

  private static final int TEST_SECONDS = 10;

  private final Table table;
  private final String action;
  private @Nullable Connection connection;
  private long lastUse;

  /** The action, such as "read", is for messages. */
  Link(Table table, String verb) {
    this.table = table;
    this.action = verb + " " + table;
  }

  Connection connection() throws SQLException {
    if (connection != null
        && System.nanoTime() - lastUse > QUIET_NANOS
        && !connection.isValid(TEST_SECONDS)) {
      close();
    }
    if (connection == null) {
      connection = table.login().connect();
    }
    lastUse = System.nanoTime();
    return connection;
  }

  TypeframeException failure(SQLException cause) {
    return table.login().failure(action, cause);
  }

  @Override
  public void close() {
    Connection open = connection;
    connection = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }
}
