package dev.typeframe.benchmarks.worker;

import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** A query that an engine is ready to run. A query that has no threshold ignores the constant. */
public interface Query {
  /** The timed part: builds the plan, runs it and collects every row. */
  List<?> collect(long constant) throws Exception;

  String explain(long constant) throws Exception;

  /** What to report for a run that took so long. A query on latency has a figure of its own. */
  default double millis(double elapsed) {
    return elapsed;
  }

  /** What else the report should say about the last run, on one line. */
  default String remark() throws IOException {
    return "";
  }

  /** The values of a collected row, which is a Java record unless the engine says otherwise. */
  default List<?> cells(Object row) throws IOException, ReflectiveOperationException {
    List<Object> cells = new ArrayList<>();
    for (RecordComponent component : row.getClass().getRecordComponents()) {
      component.getAccessor().setAccessible(true);
      cells.add(component.getAccessor().invoke(row));
    }
    return cells;
  }
}
