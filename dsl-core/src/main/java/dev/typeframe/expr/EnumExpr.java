package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/** An enum constant that is never null. */
public class EnumExpr<S, E extends Enum<E>>
    extends NonNullLeaf<
        S,
        E,
        E,
        EnumExpr<S, E>,
        NullableEnum<S, E>,
        EnumExpr<Grouped<S>, E>,
        NullableEnum<Grouped<S>, E>> {
  /** Wraps a term of this type; for generated code. */
  public EnumExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.ENUM;
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> EnumExpr<U, E> over(OverClause<? extends S, U> window) {
    return new EnumExpr<>(OverWindow.apply(this, window));
  }
}
