package dev.typeframe.internal.plan;

import dev.typeframe.internal.expression.ColumnRef;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Literal;
import dev.typeframe.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Pairs each left row with the newest right row that has equal keys and is not after it, if that
 * pair meets the condition. Null keys never match. Of two versions with one time, either may count.
 * Column names all differ, and no input row is late.
 *
 * @param kind inner or left
 * @param leftKeys columns whose values have the class and scale of their {@code rightKeys}
 */
public record AsOfJoin(
    JoinKind kind,
    PlanNode left,
    PlanNode right,
    List<String> leftKeys,
    List<String> rightKeys,
    String leftTime,
    String rightTime,
    Expression condition,
    UserStep step)
    implements TimeNode, Stateful {
  public AsOfJoin {
    leftKeys = List.copyOf(leftKeys);
    rightKeys = List.copyOf(rightKeys);
    Checks.require(kind == JoinKind.INNER || kind == JoinKind.LEFT, "Not an as-of kind", kind);
    Checks.time(leftTime, left.rowType());
    Checks.time(rightTime, right.rowType());
    Checks.condition(condition, left.rowType().concat(right.rowType()));
  }

  @Override
  public RowType rowType() {
    return left.rowType().concat(kind.padsLeftRows() ? right.rowType().orNull() : right.rowType());
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(left, right);
  }

  @Override
  public PlanNode withInputs(List<PlanNode> inputs) {
    return new AsOfJoin(
        kind,
        inputs.get(0),
        inputs.get(1),
        leftKeys,
        rightKeys,
        leftTime,
        rightTime,
        condition,
        step);
  }

  @Override
  public AsOfJoin withStep(UserStep next) {
    return new AsOfJoin(
        kind, left, right, leftKeys, rightKeys, leftTime, rightTime, condition, next);
  }

  @Override
  public List<Expression> expressions() {
    RowType both = left.rowType().concat(right.rowType());
    List<Expression> read = new ArrayList<>(List.of(condition));
    for (List<String> names : List.of(leftKeys, rightKeys, List.of(leftTime, rightTime))) {
      names.forEach(name -> read.add(ColumnRef.of(both.field(name))));
    }
    return read;
  }

  @Override
  public String describe() {
    return "Join %s as of %s to %s on %s = %s%s"
        .formatted(
            kind.name().toLowerCase(Locale.ROOT),
            leftTime,
            rightTime,
            leftKeys,
            rightKeys,
            condition.equals(Literal.TRUE) ? "" : " and " + condition);
  }

  @Override
  public <R> R acceptTime(TimeVisitor<R> visitor) {
    return visitor.asOfJoin(this);
  }
}
