package dev.typeframe.flink.internal.bridge;

import dev.typeframe.internal.expression.ColumnRef;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.frame.HiddenNames;
import dev.typeframe.internal.plan.AsyncCall;
import dev.typeframe.internal.plan.DeclareKey;
import dev.typeframe.internal.plan.Explode;
import dev.typeframe.internal.plan.Filter;
import dev.typeframe.internal.plan.Lateral;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Project;
import dev.typeframe.internal.plan.Scan;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.RowType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A plan that carries the timestamps of the caller's stream in one more column, the last. That
 * needs no event time, but each row of the result must come from exactly one element.
 */
record KeptTimestamps(PlanNode plan, String column) {
  static Optional<KeptTimestamps> of(PlanNode plan) {
    Deque<PlanNode> steps = new ArrayDeque<>();
    Set<String> names = new HashSet<>(plan.rowType().names());
    PlanNode node = plan;
    while (node instanceof Filter
        || node instanceof Project
        || node instanceof Explode
        || node instanceof Lateral
        || node instanceof AsyncCall
        || node instanceof DeclareKey) {
      steps.push(node);
      node = node.inputs().get(0);
      names.addAll(node.rowType().names());
    }
    if (!(node instanceof Scan scan && scan.source() instanceof RecordSource<?, ?> source)
        || source.isUpdating()) {
      return Optional.empty();
    }
    Field column = new Field(new HiddenNames(names).next("timestamp"), DataType.LONG);
    PlanNode kept = Scan.of(source.withTimestamps(column.name()));
    for (PlanNode step : steps) {
      kept =
          step instanceof Project project
              ? keeping(project, kept, column)
              : step.withInputs(List.of(kept));
    }
    RowType result = plan.rowType().concat(RowType.of(column));
    return Optional.of(new KeptTimestamps(Project.onto(kept, result), column.name()));
  }

  private static PlanNode keeping(Project project, PlanNode input, Field column) {
    List<Expression> values = new ArrayList<>(project.expressions());
    values.add(ColumnRef.of(column));
    return new Project(input, values, project.rowType().concat(RowType.of(column)));
  }
}
