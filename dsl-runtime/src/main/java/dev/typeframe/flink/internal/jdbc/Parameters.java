package dev.typeframe.flink.internal.jdbc;

import dev.typeframe.internal.value.Bytes;
import dev.typeframe.internal.value.ExternalValues;
import dev.typeframe.internal.value.Values;
import dev.typeframe.types.DataType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.ZoneOffset;

/** Hands internal values to a driver. */
final class Parameters {
  private Parameters() {}

  /** Binds a value that is neither null nor a list. */
  static void bind(PreparedStatement statement, int position, Object value, DataType type)
      throws SQLException {
    switch (type.kind()) {
      case BYTE, SHORT, INT, LONG -> statement.setLong(position, (Long) value);
      case FLOAT, DOUBLE -> statement.setDouble(position, (Double) value);
      case STRING, ENUM -> statement.setString(position, (String) value);
      case BYTES -> statement.setBytes(position, ((Bytes) value).array());
      case INSTANT -> statement.setObject(position, ((Instant) value).atOffset(ZoneOffset.UTC));
      case DURATION -> statement.setObject(position, Values.toText(value, type), Types.OTHER);
      default -> statement.setObject(position, ExternalValues.toExternal(value, type));
    }
  }

  /** Returns whether text reaches a database unchanged: it has no NUL and no half of a pair. */
  static boolean isStorable(String text) {
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (point == 0 || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
        return false;
      }
      i += Character.charCount(point);
    }
    return true;
  }
}
