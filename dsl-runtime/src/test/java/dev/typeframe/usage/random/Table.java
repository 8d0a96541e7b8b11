package dev.typeframe.usage.random;

import dev.typeframe.DataFrame;
import dev.typeframe.types.Field;
import dev.typeframe.types.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * One step's result in both engines.
 *
 * @param name the table in DuckDB
 */
record Table(DataFrame frame, String name, long rows) {
  List<Operand> columns() {
    List<Operand> columns = new ArrayList<>();
    for (Field field : frame.schema().fields()) {
      columns.add(new Operand(frame.col(field.name()), name + ".c" + columns.size(), field.type()));
    }
    return columns;
  }

  List<Operand> columns(Predicate<Kind> wanted) {
    return columns().stream().filter(column -> wanted.test(column.kind())).toList();
  }
}
