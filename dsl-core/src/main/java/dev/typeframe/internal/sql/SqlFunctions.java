package dev.typeframe.internal.sql;

import dev.typeframe.error.PlanException;
import dev.typeframe.internal.expression.Operation;
import dev.typeframe.internal.function.Containers;
import dev.typeframe.internal.function.Logic;
import dev.typeframe.internal.message.Suggestions;
import java.util.List;
import java.util.Map;

/** The functions of SQL text, under Flink SQL's names. Positions count from 1, as SQL has it. */
final class SqlFunctions {
  static final Operation ELEMENT = Containers.GET;
  private static final Map<String, Operation> FUNCTIONS = Map.of("COALESCE", Logic.COALESCE);

  private SqlFunctions() {}

  static Operation named(String name) {
    Operation function = FUNCTIONS.get(name);
    if (function == null) {
      throw new PlanException(
          Suggestions.unknown("function", name, List.copyOf(FUNCTIONS.keySet())));
    }
    return function;
  }
}
