package dev.typeframe.internal.sql;

import static java.util.Objects.requireNonNull;

import dev.typeframe.error.PlanException;
import dev.typeframe.internal.message.Suggestions;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Kind;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the type of a {@code CAST}. */
final class SqlTypes {
  private static final Map<String, DataType> TYPES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("BOOLEAN", DataType.BOOLEAN),
              Map.entry("TINYINT", DataType.BYTE),
              Map.entry("SMALLINT", DataType.SHORT),
              Map.entry("INT", DataType.INT),
              Map.entry("INTEGER", DataType.INT),
              Map.entry("BIGINT", DataType.LONG),
              Map.entry("FLOAT", DataType.FLOAT),
              Map.entry("DOUBLE", DataType.DOUBLE),
              Map.entry("DECIMAL", DataType.decimal(10, 0)),
              Map.entry("NUMERIC", DataType.decimal(10, 0)),
              Map.entry("STRING", DataType.STRING),
              Map.entry("VARCHAR", DataType.STRING),
              Map.entry("BYTES", DataType.BYTES),
              Map.entry("DATE", DataType.DATE),
              Map.entry("TIME", DataType.TIME),
              Map.entry("TIMESTAMP", DataType.DATE_TIME),
              Map.entry("TIMESTAMP_LTZ", DataType.INSTANT),
              Map.entry("UUID", DataType.UUID)));

  private SqlTypes() {}

  static DataType next(Tokens tokens) {
    Token name = tokens.expect(Token.Type.WORD, "a type");
    DataType type = TYPES.get(name.upperCase());
    if (type == null) {
      throw tokens.error(
          name, Suggestions.unknown("type", name.text(), List.copyOf(TYPES.keySet())));
    }
    if (!tokens.accept("(")) {
      return type;
    }
    if (type.kind() != Kind.DECIMAL) {
      throw tokens.error(name, "Only DECIMAL takes a size; a cast never cuts text or times.");
    }
    int precision = digits(tokens);
    int scale = tokens.accept(",") ? digits(tokens) : 0;
    tokens.expect(")");
    try {
      return DataType.decimal(precision, scale);
    } catch (PlanException e) {
      throw tokens.error(name, requireNonNull(e.getMessage()));
    }
  }

  private static int digits(Tokens tokens) {
    if (!tokens.peek().text().matches("\\d{1,2}")) {
      throw tokens.unexpected("a number of digits up to 38");
    }
    return Integer.parseInt(tokens.next().text());
  }
}
