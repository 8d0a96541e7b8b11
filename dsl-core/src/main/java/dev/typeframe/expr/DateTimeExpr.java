package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Arithmetic;
import dev.typeframe.internal.function.Conversions;
import dev.typeframe.internal.function.Times;
import dev.typeframe.types.DataType;
import java.time.LocalDateTime;
import java.time.ZoneId;

/** A date and time that is never null. */
public class DateTimeExpr<S>
    extends NonNullLeaf<
        S,
        LocalDateTime,
        LocalDateTime,
        DateTimeExpr<S>,
        NullableDateTime<S>,
        DateTimeExpr<Grouped<S>>,
        NullableDateTime<Grouped<S>>>
    implements DateFunctions<
            S,
            LocalDateTime,
            DateTimeExpr<S>,
            IntExpr<S>,
            LongExpr<S>,
            TextExpr<S>,
            NonNull<? super S, LocalDateTime>,
            Operand.NonNullLong<? super S>>,
        TimeFunctions<S, LocalDateTime, DateTimeExpr<S>, IntExpr<S>> {
  /** Wraps a term of this type; for generated code. */
  public DateTimeExpr(Term term) {
    super(term);
  }

  @Override
  final Family family() {
    return Family.DATE_TIME;
  }

  /** Adds a duration. */
  public <U extends S> DateTimeExpr<U> plus(DurationExpr<? super U> other) {
    return new DateTimeExpr<>(Operands.apply(Arithmetic.PLUS, this, other));
  }

  /** Adds a duration. */
  public <U extends S> NullableDateTime<U> plus(NullableDuration<? super U> other) {
    return new NullableDateTime<>(Operands.apply(Arithmetic.PLUS, this, other));
  }

  /** Subtracts a duration. */
  public <U extends S> DateTimeExpr<U> minus(DurationExpr<? super U> other) {
    return new DateTimeExpr<>(Operands.apply(Arithmetic.MINUS, this, other));
  }

  /** Subtracts a duration. */
  public <U extends S> NullableDateTime<U> minus(NullableDuration<? super U> other) {
    return new NullableDateTime<>(Operands.apply(Arithmetic.MINUS, this, other));
  }

  /** Returns the time since another. */
  public <U extends S> DurationExpr<U> minus(DateTimeExpr<? super U> other) {
    return new DurationExpr<>(Operands.apply(Arithmetic.MINUS, this, other));
  }

  /** Returns the time since another. */
  public <U extends S> NullableDuration<U> minus(NullableDateTime<? super U> other) {
    return new NullableDuration<>(Operands.apply(Arithmetic.MINUS, this, other));
  }

  /** Returns the date. */
  public DateExpr<S> toDate() {
    return Family.DATE.apply(Conversions.cast(DataType.DATE), this);
  }

  /** Returns the time of day. */
  public TimeExpr<S> toTime() {
    return Family.TIME.apply(Conversions.cast(DataType.TIME), this);
  }

  /** Returns the instant in the session's zone. */
  public InstantExpr<S> toInstant() {
    return Family.INSTANT.apply(Conversions.cast(DataType.INSTANT), this);
  }

  /** Returns the instant in a zone: the earlier one in an overlap, and a later time in a gap. */
  public InstantExpr<S> toInstant(ZoneId zone) {
    return Family.INSTANT.apply(Times.toInstant(zone), this);
  }

  /** Computes this aggregate, ranking, lag or lead for each row; see {@link OverWindow}. */
  public <U> DateTimeExpr<U> over(OverClause<? extends S, U> window) {
    return new DateTimeExpr<>(OverWindow.apply(this, window));
  }
}
