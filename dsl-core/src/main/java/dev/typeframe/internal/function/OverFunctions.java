package dev.typeframe.internal.function;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Literal;
import dev.typeframe.internal.expression.Operation;
import dev.typeframe.internal.expression.OverCall;
import dev.typeframe.internal.expression.OverFunction;
import java.util.List;

/** The functions that mean something only with {@code over}. */
public final class OverFunctions {
  public static final Operation ROW_NUMBER = ranking("rowNumber", OverFunction.Ranking.ROW_NUMBER);
  public static final Operation RANK = ranking("rank", OverFunction.Ranking.RANK);
  public static final Operation DENSE_RANK = ranking("denseRank", OverFunction.Ranking.DENSE_RANK);

  /** A value, a constant number of rows, and perhaps what to give where there is no such row. */
  public static final Operation LAG = new Definition("lag", 2, 3, use -> shift(use, -1));

  public static final Operation LEAD = new Definition("lead", 2, 3, use -> shift(use, 1));

  private OverFunctions() {}

  private static Operation ranking(String name, OverFunction.Ranking ranking) {
    return Definition.of(name, 0, use -> new OverCall(ranking, null));
  }

  private static Expression shift(Arguments use, int direction) {
    long rows = use.constantInteger(1);
    if (rows < 0) {
      throw use.refuse("the number of rows must be 0 or more; lag looks back and lead looks ahead");
    }
    Expression shifted = shifted(use.get(0), direction * rows);
    if (use.size() == 2) {
      return shifted;
    }
    if (!use.type(0).isNullable()) {
      return Logic.COALESCE.apply(List.of(shifted, use.get(2)), use.scope());
    }
    // A null in a row that exists stays null.
    Expression noRow =
        Logic.IS_NULL.apply(List.of(shifted(Literal.TRUE, direction * rows)), use.scope());
    return Logic.CASE.apply(List.of(noRow, use.get(2), shifted), use.scope());
  }

  private static Expression shifted(Expression value, long rows) {
    return new OverCall(new OverFunction.Shifted(value, rows), null);
  }
}
