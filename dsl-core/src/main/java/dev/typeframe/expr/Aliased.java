package dev.typeframe.expr;

import static java.util.Objects.requireNonNull;

import dev.typeframe.internal.expression.Term;

/** An expression with the name of the column that it gives. */
public record Aliased<S, T>(Term term, String name) implements Expr<S, T> {
  /** Refuses a null name. */
  public Aliased {
    requireNonNull(name, "name");
  }

  @Override
  public String toString() {
    return term + " as " + name;
  }
}
