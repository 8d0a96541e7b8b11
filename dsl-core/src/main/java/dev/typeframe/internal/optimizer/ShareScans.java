package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.expression.Literal;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Project;
import dev.typeframe.internal.plan.Scan;
import dev.typeframe.internal.source.Source;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a costly source once, with the columns of all its scans. */
final class ShareScans implements Rule {
  @Override
  public PlanNode apply(PlanNode plan, Estimator estimator) {
    Map<Source, Scan> merged = new HashMap<>();
    for (List<Scan> scans : Plans.repeatedScans(plan)) {
      Source source = scans.get(0).source();
      if (source.isCostlyToRead()) {
        Set<String> columns = new HashSet<>();
        scans.forEach(scan -> columns.addAll(scan.rowType().names()));
        merged.put(source, new Scan(source, Plans.retain(source.rowType(), columns), Literal.TRUE));
      }
    }
    if (merged.isEmpty()) {
      return plan;
    }
    return new Rewriter(plan) {
      @Override
      PlanNode rewrite(PlanNode node) {
        return node instanceof Scan scan
            ? Project.onto(merged.getOrDefault(scan.source(), scan), scan.rowType())
            : visitInputs(node);
      }
    }.visit(plan);
  }
}
