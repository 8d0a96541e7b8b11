package dev.typeframe.internal.codec;

import dev.typeframe.types.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the components of a nested record into a {@link Row}. */
final class NestedWriter implements ComponentWriter {
  private final List<Component> components;
  private final @Nullable Object[] values;

  NestedWriter(List<Component> components) {
    this.components = components;
    this.values = new Object[components.size()];
  }

  Row toRow() {
    return Row.of(values);
  }

  @Override
  public void putBoolean(int position, boolean value) {
    values[position] = value;
  }

  @Override
  public void putLong(int position, long value) {
    values[position] = value;
  }

  @Override
  public void putDouble(int position, double value) {
    values[position] = value;
  }

  @Override
  public void put(int position, @Nullable Object value) {
    values[position] = components.get(position).codec().toDynamic(value);
  }
}
