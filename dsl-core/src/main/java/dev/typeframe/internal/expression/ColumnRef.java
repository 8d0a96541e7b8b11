package dev.typeframe.internal.expression;

import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import java.util.Set;

/** The value of an input column. */
public record ColumnRef(String name, DataType type) implements Expression {
  public static ColumnRef of(Field field) {
    return new ColumnRef(field.name(), field.type());
  }

  @Override
  public void addColumnsTo(Set<String> names) {
    names.add(name);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.column(this);
  }

  @Override
  public String toString() {
    return name;
  }
}
