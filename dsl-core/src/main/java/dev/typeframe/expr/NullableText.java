package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/** Text that may be null. */
public class NullableText<S>
    extends NullableLeaf<
        S, String, String, NullableText<S>, TextExpr<S>, NullableText<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public NullableText(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.TEXT;
  }
}
