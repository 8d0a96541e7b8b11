package dev.typeframe.usage.dynamic;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.DataFrame;
import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Conformance;
import dev.typeframe.usage.Sessions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** Small frames, and what tests ask of them. */
final class Frames {
  private Frames() {}

  static Row row(Object... values) {
    return Row.of(values);
  }

  static RowType schema(String name, DataType type) {
    return RowType.of(new Field(name, type));
  }

  static DataFrame frame(RowType schema, Row... rows) {
    return Sessions.local().fromRows(schema, List.of(rows));
  }

  /** Returns a frame of one column. */
  static DataFrame column(String name, DataType type, Object... values) {
    return frame(
        schema(name, type), Stream.of(values).map(value -> Row.of(value)).toArray(Row[]::new));
  }

  static DataFrame orders() {
    return frame(
        schema("id", DataType.INT)
            .with("city", DataType.STRING.orNull())
            .with("amount", DataType.LONG.orNull()),
        row(1, "Oslo", 30L),
        row(2, "Lima", 10L),
        row(3, "Oslo", null),
        row(4, null, 20L));
  }

  /** Checks a frame's declared schema, and returns its rows once they are seen to suit it. */
  static List<Row> rows(DataFrame frame, String schema) {
    assertThat(frame.schema().toString()).isEqualTo("(" + schema + ")");
    return Conformance.rows(frame);
  }

  /** Returns the first value of each row, which must suit the schema. */
  static List<Object> firsts(DataFrame frame) {
    return Conformance.rows(frame).stream().map(row -> row.get(0)).toList();
  }

  static void assertRefused(String message, Executable call) {
    assertThat(assertThrows(PlanException.class, call)).hasMessageThat().contains(message);
  }

  static void assertBadData(String message, Executable call) {
    assertThat(assertThrows(DataException.class, call)).hasMessageThat().contains(message);
  }
}
