package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/** Text that is never null. */
public class TextExpr<S>
    extends NonNullLeaf<
        S,
        String,
        String,
        TextExpr<S>,
        NullableText<S>,
        TextExpr<Grouped<S>>,
        NullableText<Grouped<S>>> {
  /** Wraps a term of this type; for generated code. */
  public TextExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.TEXT;
  }
}
