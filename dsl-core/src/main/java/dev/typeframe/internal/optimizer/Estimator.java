package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Scan;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Guesses the size of a node's result. One serves one action, on one thread. */
public final class Estimator {
  private final Map<PlanNode, Double> rows = new IdentityHashMap<>();

  /** Returns about how many rows the node gives. */
  public double rows(PlanNode node) {
    Double known = rows.get(node);
    if (known == null) {
      known =
          node instanceof Scan scan
              ? (double) scan.source().sample(scan.rowType()).totalRows()
              : node.inputs().stream().mapToDouble(this::rows).max().orElse(0);
      rows.put(node, known);
    }
    return known;
  }

  /** Returns about how much memory the node's rows fill. */
  public double bytes(PlanNode node) {
    return rows(node) * 16 * node.rowType().size();
  }

  /** Returns about how many different combinations of these columns the node gives. */
  public double groups(PlanNode node, List<String> columns) {
    return columns.isEmpty() ? 1 : rows(node);
  }
}
