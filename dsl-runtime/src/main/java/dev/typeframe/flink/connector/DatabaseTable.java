package dev.typeframe.flink.connector;

import static java.util.Objects.requireNonNull;

import dev.typeframe.Destination;
import dev.typeframe.flink.internal.jdbc.JdbcSink;
import dev.typeframe.flink.internal.jdbc.JdbcSource;
import dev.typeframe.flink.internal.jdbc.Login;
import dev.typeframe.flink.internal.jdbc.Table;
import dev.typeframe.flink.internal.upsert.UpsertKey;
import dev.typeframe.internal.engine.Engine;
import dev.typeframe.internal.engine.Write;
import dev.typeframe.internal.frame.Relation;
import dev.typeframe.internal.frame.Timing;
import dev.typeframe.internal.plan.Scan;
import dev.typeframe.types.RowType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table for {@code FlinkSession.readJdbc} or a frame's {@code write}. Immutable.
 *
 * <p>Columns are matched by name, whatever their case and underscores. A write adds rows, and may
 * leave out columns that allow null or have a default. It commits a few thousand rows at a time, so
 * a job that fails leaves some, and one that restarts adds some twice unless it upserts.
 */
public final class DatabaseTable implements Destination {
  private final Login login;
  private final @Nullable String schema;
  private final String name;
  private final @Nullable String splitColumn;
  private final @Nullable List<String> upsertKey;

  DatabaseTable(
      Login login,
      @Nullable String schema,
      String name,
      @Nullable String splitColumn,
      @Nullable List<String> upsertKey) {
    this.login = login;
    this.schema = schema;
    this.name = name;
    this.splitColumn = splitColumn;
    this.upsertKey = upsertKey;
  }

  /**
   * Lets several tasks read in batch mode, each a range of a column of integers. Otherwise one
   * query reads the table as it is at one moment; ranges are read at different moments.
   */
  public DatabaseTable withParallelScan(String column) {
    return new DatabaseTable(login, schema, name, requireNonNull(column, "column"), upsertKey);
  }

  /**
   * Makes each written row replace the one with its key, and deletes the rows that the frame takes
   * back. The key is the frame's primary key unless columns are named, and the table needs a unique
   * index on it. The database must know {@code INSERT ... ON CONFLICT}, as PostgreSQL does.
   */
  public DatabaseTable withUpserts(String... key) {
    return new DatabaseTable(login, schema, name, splitColumn, List.of(key));
  }

  /** For Typeframe's own use: returns the columns that are wanted, or else all and their key. */
  public Relation read(Engine engine, @Nullable RowType wanted) {
    JdbcSource source =
        new JdbcSource(Table.find(login, schema, name), wanted, splitColumn, engine.zone());
    Relation rows = new Relation(engine, Scan.of(source));
    return wanted == null ? Timing.primaryKey(rows, source.keyOfTable()) : rows;
  }

  @Override
  public Write plan(Relation rows, Map<String, String> formats) {
    List<String> key = upsertKey == null ? List.of() : UpsertKey.named(upsertKey, rows);
    return JdbcSink.plan(rows, Table.find(login, schema, name), key);
  }

  @Override
  public String toString() {
    return "table '" + name + "' of " + login;
  }
}
