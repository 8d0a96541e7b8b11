package dev.typeframe.internal.plan;

import dev.typeframe.types.RowType;
import java.util.List;

/** All rows of all inputs, which have exactly the same columns. */
public record UnionAll(List<PlanNode> inputs) implements PlanNode {
  public UnionAll {
    inputs = List.copyOf(inputs);
    for (PlanNode input : inputs) {
      Checks.require(
          input.rowType().equals(inputs.get(0).rowType()), "Inputs differ", input.rowType());
    }
  }

  @Override
  public RowType rowType() {
    return inputs.get(0).rowType();
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new UnionAll(inputs);
  }

  @Override
  public String describe() {
    return "UnionAll";
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.unionAll(this);
  }
}
