package dev.typeframe.internal.plan;

import dev.typeframe.types.RowType;
import java.util.List;

/** Puts all rows in one order; ties come in any order. */
public record Sort(PlanNode input, List<SortKey> keys) implements PlanNode {
  public Sort {
    keys = List.copyOf(keys);
    Checks.ordered(keys, input.rowType());
  }

  @Override
  public RowType rowType() {
    return input.rowType();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new Sort(inputs.get(0), keys);
  }

  @Override
  public String describe() {
    return "Sort " + keys;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.sort(this);
  }
}
