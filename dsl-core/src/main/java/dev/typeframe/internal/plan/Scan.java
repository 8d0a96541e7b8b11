package dev.typeframe.internal.plan;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Literal;
import dev.typeframe.internal.source.Source;
import dev.typeframe.types.RowType;
import java.util.List;

/**
 * Reads some columns of a source.
 *
 * @param hint a condition that a filter above applies; the source may use it to skip rows
 */
public record Scan(Source source, RowType rowType, Expression hint) implements PlanNode {
  public Scan {
    Checks.require(
        source.rowType().select(rowType.names()).equals(rowType),
        "Not the source's columns",
        rowType);
    Checks.condition(hint, source.rowType());
  }

  public static Scan of(Source source) {
    return new Scan(source, source.rowType(), Literal.TRUE);
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of();
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return this;
  }

  @Override
  public String describe() {
    return "Scan " + source.describe() + " " + rowType.names();
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.scan(this);
  }
}
