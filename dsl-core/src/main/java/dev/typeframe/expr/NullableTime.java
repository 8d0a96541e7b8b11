package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Arithmetic;
import java.time.LocalTime;

/** A time of day that may be null. */
public class NullableTime<S>
    extends NullableLeaf<
        S, LocalTime, LocalTime, NullableTime<S>, TimeExpr<S>, NullableTime<Grouped<S>>>
    implements TemporalFunctions<
            S,
            LocalTime,
            NullableTime<S>,
            NullableLong<S>,
            NullableText<S>,
            Expr<? super S, LocalTime>,
            Operand.OfLong<? super S>>,
        TimeFunctions<S, LocalTime, NullableTime<S>, NullableInt<S>> {
  /** Wraps a term of this type; for generated code. */
  public NullableTime(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.TIME;
  }

  /** Adds a duration. */
  public <U extends S> NullableTime<U> plus(DurationExpr<? super U> other) {
    return new NullableTime<>(Operands.apply(Arithmetic.PLUS, this, other));
  }

  /** Adds a duration. */
  public <U extends S> NullableTime<U> plus(NullableDuration<? super U> other) {
    return new NullableTime<>(Operands.apply(Arithmetic.PLUS, this, other));
  }

  /** Subtracts a duration. */
  public <U extends S> NullableTime<U> minus(DurationExpr<? super U> other) {
    return new NullableTime<>(Operands.apply(Arithmetic.MINUS, this, other));
  }

  /** Subtracts a duration. */
  public <U extends S> NullableTime<U> minus(NullableDuration<? super U> other) {
    return new NullableTime<>(Operands.apply(Arithmetic.MINUS, this, other));
  }

  /** Returns the time since another. */
  public <U extends S> NullableDuration<U> minus(TimeExpr<? super U> other) {
    return new NullableDuration<>(Operands.apply(Arithmetic.MINUS, this, other));
  }

  /** Returns the time since another. */
  public <U extends S> NullableDuration<U> minus(NullableTime<? super U> other) {
    return new NullableDuration<>(Operands.apply(Arithmetic.MINUS, this, other));
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> NullableTime<U> over(OverClause<? extends S, U> window) {
    return new NullableTime<>(OverWindow.apply(this, window));
  }
}
