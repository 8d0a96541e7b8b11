package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.plan.Join;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Project;

/** Joins three or more inputs in the order that the estimates say costs least. */
final class ReorderJoins implements Rule {
  @Override
  public PlanNode apply(PlanNode plan, Estimator estimator) {
    return new Rewriter(plan) {
      @Override
      PlanNode rewrite(PlanNode node) {
        if (!(node instanceof Join join) || !JoinCluster.offersChoice(join, shared)) {
          return visitInputs(node);
        }
        JoinCluster cluster = new JoinCluster(join, this);
        JoinGraph graph = new JoinGraph(cluster.inputs, cluster.conjuncts);
        PlanNode joined = new JoinSearch(graph, estimator).cheapest();
        return new Project(joined, cluster.outputs, join.rowType());
      }
    }.visit(plan);
  }
}
