package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/** An enum constant that may be null. */
public class NullableEnum<S, E extends Enum<E>>
    extends NullableLeaf<S, E, E, NullableEnum<S, E>, EnumExpr<S, E>, NullableEnum<Grouped<S>, E>> {
  /** Wraps a term of this type; for generated code. */
  public NullableEnum(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.ENUM;
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> NullableEnum<U, E> over(OverClause<? extends S, U> window) {
    return new NullableEnum<>(OverWindow.apply(this, window));
  }
}
