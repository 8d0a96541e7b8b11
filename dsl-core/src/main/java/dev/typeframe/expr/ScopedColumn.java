package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Conversions;
import dev.typeframe.types.Kind;

/**
 * A dynamic expression that remembers its scope, so that it can return to the typed tier. Each
 * method here only names the type that the value already has, which is checked when a frame uses
 * it.
 */
public final class ScopedColumn<S> extends Column {
  /** Wraps a term of scope {@code S}. */
  public ScopedColumn(Term term) {
    super(term);
  }

  private Term expect(Kind... kinds) {
    return Term.apply(Conversions.expect(kinds), term());
  }

  /** Returns this as a condition. */
  public NullableBool<S> asBool() {
    return new NullableBool<>(expect(Kind.BOOLEAN));
  }

  /** Returns this as an int, short or byte. */
  public NullableInt<S> asInt() {
    return new NullableInt<>(expect(Kind.INT, Kind.SHORT, Kind.BYTE));
  }

  /** Returns this as a long. */
  public NullableLong<S> asLong() {
    return new NullableLong<>(expect(Kind.LONG));
  }

  /** Returns this as a double or float. */
  public NullableDouble<S> asDouble() {
    return new NullableDouble<>(expect(Kind.DOUBLE, Kind.FLOAT));
  }

  /** Returns this as a decimal. */
  public NullableDecimal<S> asDecimal() {
    return new NullableDecimal<>(expect(Kind.DECIMAL));
  }

  /** Returns this as text. */
  public NullableText<S> asText() {
    return new NullableText<>(expect(Kind.STRING));
  }

  /** Returns this as a string of bytes. */
  public NullableBytes<S> asBytes() {
    return new NullableBytes<>(expect(Kind.BYTES));
  }

  /** Returns this as a date. */
  public NullableDate<S> asDate() {
    return new NullableDate<>(expect(Kind.DATE));
  }

  /** Returns this as a time of day. */
  public NullableTime<S> asTime() {
    return new NullableTime<>(expect(Kind.TIME));
  }

  /** Returns this as a date and time. */
  public NullableDateTime<S> asDateTime() {
    return new NullableDateTime<>(expect(Kind.DATE_TIME));
  }

  /** Returns this as a point in time. */
  public NullableInstant<S> asInstant() {
    return new NullableInstant<>(expect(Kind.INSTANT));
  }

  /** Returns this as a length of time. */
  public NullableDuration<S> asDuration() {
    return new NullableDuration<>(expect(Kind.DURATION));
  }

  /** Returns this as a UUID. */
  public NullableUuid<S> asUuid() {
    return new NullableUuid<>(expect(Kind.UUID));
  }
}
