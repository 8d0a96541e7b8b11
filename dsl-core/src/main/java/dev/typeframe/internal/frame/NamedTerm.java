package dev.typeframe.internal.frame;

import dev.typeframe.internal.expression.Term;

/** An output column as written. */
public record NamedTerm(String name, Term term) {
  /** Returns an input column under its own name. */
  public static NamedTerm column(String name) {
    return new NamedTerm(name, Term.column(name));
  }
}
