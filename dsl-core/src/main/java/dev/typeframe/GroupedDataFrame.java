package dev.typeframe;

import dev.typeframe.error.PlanException;
import dev.typeframe.expr.Expr;
import dev.typeframe.internal.frame.NamedTerm;
import dev.typeframe.internal.frame.Relation;
import java.util.Arrays;
import java.util.List;

/** A dynamic frame with grouping keys, waiting for its aggregates. Immutable. */
public final class GroupedDataFrame {
  private final Relation input;
  private final List<NamedTerm> keys;

  GroupedDataFrame(Relation input, List<NamedTerm> keys) {
    this.input = input;
    this.keys = keys;
  }

  /**
   * Returns one row per group: the keys, then these outputs. An output is any expression of
   * aggregates, keys and constants, named with {@code as}. Null keys form one group.
   *
   * @throws PlanException if there are no outputs, if one reads a column that is neither grouped
   *     nor aggregated, or if one is named like a key
   */
  public DataFrame agg(Expr<?, ?>... outputs) {
    return agg(Arrays.asList(outputs));
  }

  /** The same as {@link #agg(Expr...)}. */
  public DataFrame agg(List<? extends Expr<?, ?>> outputs) {
    if (outputs.isEmpty()) {
      throw new PlanException("agg needs at least one aggregate; distinct() lists the groups.");
    }
    return new DataFrame(input.aggregateAfterKeys(keys, ColumnArguments.named(outputs)));
  }
}
