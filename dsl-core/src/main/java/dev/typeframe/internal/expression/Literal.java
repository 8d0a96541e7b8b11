package dev.typeframe.internal.expression;

import dev.typeframe.internal.value.Values;
import dev.typeframe.types.DataType;
import org.jspecify.annotations.Nullable;

/** A constant, held as an internal value. */
public record Literal(@Nullable Object value, DataType type) implements Expression {
  public static final Literal TRUE = new Literal(true, DataType.BOOLEAN);
  public static final Literal FALSE = new Literal(false, DataType.BOOLEAN);

  public Literal {
    if (value == null) {
      type = type.orNull();
    }
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.literal(this);
  }

  @Override
  public String toString() {
    return Values.describe(value, type);
  }
}
