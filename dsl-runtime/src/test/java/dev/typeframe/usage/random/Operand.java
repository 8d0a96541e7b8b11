package dev.typeframe.usage.random;

import dev.typeframe.expr.Column;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Kind;

/** One expression, written for both engines. */
record Operand(Column column, String sql, DataType type) {
  Kind kind() {
    return type.kind();
  }

  int wholeDigits() {
    return type.precision() - type.scale();
  }

  /** Lets an operand stand in a format string for SQL. */
  @Override
  public String toString() {
    return sql;
  }
}
