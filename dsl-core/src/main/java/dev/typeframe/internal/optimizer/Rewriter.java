package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.plan.PlanNode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** One pass over a plan that rewrites each node once, however many consumers it has. */
abstract class Rewriter {
  /** The nodes with several consumers, before and after rewriting. */
  final Set<PlanNode> shared;

  final IdentityHashMap<PlanNode, PlanNode> results = new IdentityHashMap<>();

  Rewriter(PlanNode plan) {
    this.shared = Plans.shared(plan);
  }

  /** Returns what replaces a node whose inputs are not yet rewritten. */
  abstract PlanNode rewrite(PlanNode node);

  final PlanNode visit(PlanNode node) {
    PlanNode result = results.get(node);
    if (result == null) {
      result = rewrite(node);
      results.put(node, result);
      if (shared.contains(node)) {
        shared.add(result);
      }
    }
    return result;
  }

  /** Returns the node on its rewritten inputs. */
  final PlanNode visitInputs(PlanNode node) {
    List<PlanNode> inputs = new ArrayList<>();
    for (PlanNode input : node.inputs()) {
      inputs.add(visit(input));
    }
    return Plans.withInputs(node, inputs);
  }
}
