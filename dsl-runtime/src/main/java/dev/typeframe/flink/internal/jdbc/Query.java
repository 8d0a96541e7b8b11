package dev.typeframe.flink.internal.jdbc;

import static java.util.stream.Collectors.joining;

import dev.typeframe.internal.source.Split;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.ChunkReader;
import dev.typeframe.types.RowType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads some columns of the rows of a table that meet a condition. */
record Query(Table table, RowType rowType, List<ColumnReader> columns, Where where)
    implements Split {

  Query where(Where condition) {
    return new Query(table, rowType, columns, condition);
  }

  String sql() {
    String selected =
        columns.isEmpty()
            ? "1"
            : columns.stream().map(ColumnReader::selection).collect(joining(", "));
    return "SELECT %s FROM %s WHERE %s".formatted(selected, table.sql(), where.sql());
  }

  @Override
  public boolean hasOrder() {
    return false;
  }

  /** Appends the current row of an answer to this query. */
  void readRow(ResultSet rows, Chunk to) throws SQLException {
    to.reserve(1);
    for (int i = 0; i < columns.size(); i++) {
      to.vectors[i].set(to.size, columns.get(i).read(rows, i + 1));
    }
    to.size++;
  }

  @Override
  public ChunkReader open() {
    return new Cursor();
  }

  private final class Cursor implements ChunkReader {
    private final Link link = new Link(table, "read");
    private @Nullable ResultSet rows;
    private boolean ended;

    @Override
    public @Nullable Chunk next() {
      Chunk chunk = new Chunk(rowType, ended ? 0 : Chunk.ROWS);
      try {
        if (rows == null) {
          rows = start();
        }
        while (!ended && chunk.size < Chunk.ROWS) {
          ended = !rows.next();
          if (!ended) {
            readRow(rows, chunk);
          }
        }
      } catch (SQLException e) {
        throw link.failure(e);
      }
      return chunk.size == 0 ? null : chunk;
    }

    private ResultSet start() throws SQLException {
      Connection connection = link.connection();
      // Outside a transaction, PostgreSQL's driver holds the whole answer in memory.
      connection.setAutoCommit(false);
      PreparedStatement statement = connection.prepareStatement(sql());
      statement.setFetchSize(Chunk.ROWS);
      where.bindTo(statement);
      return statement.executeQuery();
    }

    @Override
    public void close() {
      link.close();
    }
  }
}
