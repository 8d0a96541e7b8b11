package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Comparisons;
import dev.typeframe.types.DataType;

/** A scalar that is never null. {@link Leaf} explains the type parameters. */
public abstract class NonNullLeaf<S, T, C, R, N, G, H>
    extends Leaf<S, T, C, R, N, BoolExpr<S>, G, H> implements NonNull<S, T> {
  NonNullLeaf(Term term) {
    super(term);
  }

  /** Tests for being equal to another expression. */
  public final <U extends S> BoolExpr<U> eq(NonNull<? super U, ? extends C> other) {
    return new BoolExpr<>(Operands.apply(Comparisons.EQ, this, other));
  }

  /** Tests for differing from another expression. */
  public final <U extends S> BoolExpr<U> ne(NonNull<? super U, ? extends C> other) {
    return new BoolExpr<>(Operands.apply(Comparisons.NE, this, other));
  }

  /** Tests for being less than another expression. */
  public final <U extends S> BoolExpr<U> lt(NonNull<? super U, ? extends C> other) {
    return new BoolExpr<>(Operands.apply(Comparisons.LT, this, other));
  }

  /** Tests for being at most another expression. */
  public final <U extends S> BoolExpr<U> le(NonNull<? super U, ? extends C> other) {
    return new BoolExpr<>(Operands.apply(Comparisons.LE, this, other));
  }

  /** Tests for being greater than another expression. */
  public final <U extends S> BoolExpr<U> gt(NonNull<? super U, ? extends C> other) {
    return new BoolExpr<>(Operands.apply(Comparisons.GT, this, other));
  }

  /** Tests for being at least another expression. */
  public final <U extends S> BoolExpr<U> ge(NonNull<? super U, ? extends C> other) {
    return new BoolExpr<>(Operands.apply(Comparisons.GE, this, other));
  }

  /** Tests for lying between two expressions, both included. */
  public final <U extends S> BoolExpr<U> between(
      NonNull<? super U, ? extends C> low, NonNull<? super U, ? extends C> high) {
    return new BoolExpr<>(Operands.apply(Comparisons.BETWEEN, this, low, high));
  }

  /** Converts to text, with dates and times in ISO 8601. */
  public final TextExpr<S> toText() {
    return new TextExpr<>(cast(DataType.STRING).term());
  }
}
