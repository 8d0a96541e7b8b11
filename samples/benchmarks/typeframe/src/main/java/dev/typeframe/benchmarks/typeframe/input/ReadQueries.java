package dev.typeframe.benchmarks.typeframe.input;

import static dev.typeframe.Functions.col;

import dev.typeframe.DataFrame;
import dev.typeframe.expr.Column;
import dev.typeframe.types.Field;
import dev.typeframe.types.Kind;

/** The queries that time the readers: the greatest value of each column, or its total length. */
public final class ReadQueries {
  private ReadQueries() {}

  public static DataFrame build(String query, FileFrames files) {
    return digest(
        switch (query) {
          case "all-columns" -> files.read("lineitem");
          case "few-columns" ->
              files.read("lineitem").select("l_partkey", "l_extendedprice", "l_shipdate");
          case "nulls-and-unicode" -> files.read("visits");
          default -> throw new IllegalArgumentException("No query " + query);
        });
  }

  private static DataFrame digest(DataFrame rows) {
    return rows.agg(rows.schema().fields().stream().map(ReadQueries::digest).toList());
  }

  private static Column digest(Field field) {
    Column column = col(field.name());
    return field.type().kind() == Kind.STRING ? column.length().sum() : column.max();
  }
}
