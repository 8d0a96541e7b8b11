package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Logic;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The dynamic form of {@link Case}. Results are expressions or plain values. */
public final class ColumnCase {
  private final List<Term> branches;

  private ColumnCase(List<Term> branches) {
    this.branches = branches;
  }

  /** Starts a choice, as {@code Functions.when} does. */
  public static ColumnCase of(Expr<?, ?> condition, Object result) {
    return new ColumnCase(List.of()).when(condition, result);
  }

  /** Adds a branch. */
  public ColumnCase when(Expr<?, ?> condition, Object result) {
    List<Term> longer = new ArrayList<>(branches);
    longer.add(condition.term());
    longer.add(Operands.term(result));
    return new ColumnCase(longer);
  }

  /** Ends the choice with the result for all other rows. */
  public Column otherwise(Object result) {
    return new Column(
        Operands.apply(Logic.CASE, Stream.concat(branches.stream(), Stream.of(result))));
  }

  /** Ends the choice; all other rows give null. */
  public Column otherwiseNull() {
    return new Column(new Term.Apply(Logic.CASE, branches));
  }
}
