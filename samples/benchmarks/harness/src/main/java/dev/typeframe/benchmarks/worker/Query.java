package dev.typeframe.benchmarks.worker;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** A query that an engine is ready to run. A query that has no threshold ignores the constant. */
public interface Query {
  /** The timed part: builds the plan, runs it and collects every row. */
  List<?> collect(long constant) throws Exception;

  String explain(long constant) throws Exception;

  /** The values of a collected row, which is a Java record unless the engine says otherwise. */
  default List<?> cells(Object row) throws ReflectiveOperationException {
    List<Object> cells = new ArrayList<>();
    for (RecordComponent component : row.getClass().getRecordComponents()) {
      component.getAccessor().setAccessible(true);
      cells.add(component.getAccessor().invoke(row));
    }
    return cells;
  }
}
