package dev.typeframe.internal.plan;

import dev.typeframe.internal.expression.ColumnRef;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.types.RowType;
import java.util.List;

/**
 * Overwrites an instant column with the clock's time, and replaces the input's watermarks with ones
 * that follow the clock, even while no rows come. The column then serves as an event time by which
 * no row is late.
 */
public record ProcessingTime(PlanNode input, String column, UserStep step) implements TimeNode {
  public ProcessingTime {
    Checks.time(column, input.rowType());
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
    return new ProcessingTime(inputs.get(0), column, step);
  }

  @Override
  public List<Expression> expressions() {
    return List.of(ColumnRef.of(rowType().field(column)));
  }

  @Override
  public String describe() {
    return "Processing time " + column;
  }

  @Override
  public <R> R acceptTime(TimeVisitor<R> visitor) {
    return visitor.processingTime(this);
  }
}
