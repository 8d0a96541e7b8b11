package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Logic;
import dev.typeframe.types.DataType;

/**
 * A scalar that may be null. {@link Leaf} explains the other type parameters.
 *
 * @param <V> this class if it is never null
 */
public abstract class NullableLeaf<S, T, C, R, V, G>
    extends Leaf<S, T, C, R, R, NullableBool<S>, G, G> {
  NullableLeaf(Term term) {
    super(term);
  }

  /** Replaces null with a value. */
  public final V orElse(T value) {
    return orElseValue(value);
  }

  /** Replaces null with another expression, which is computed only then. */
  public final V orElse(NonNull<? super S, T> other) {
    return orElseValue(other);
  }

  /** Replaces null with another expression, which may be null too. */
  public final R orElse(Expr<? super S, T> other) {
    return family().apply(Logic.COALESCE, this, other);
  }

  /** Fails the job on a null. */
  public final V orFail() {
    return family().make(false, Term.apply(Logic.OR_FAIL, term()));
  }

  /** Converts to text, with dates and times in ISO 8601. */
  public final NullableText<S> toText() {
    return new NullableText<>(cast(DataType.STRING).term());
  }

  final V orElseValue(Object other) {
    return family().make(false, Operands.apply(Logic.COALESCE, this, other));
  }
}
