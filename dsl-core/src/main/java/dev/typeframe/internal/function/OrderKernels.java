package dev.typeframe.internal.function;

import dev.typeframe.internal.value.Ordering;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order that users see, in which enum constants go by their declaration. */
public final class OrderKernels {
  private OrderKernels() {}

  public static long ordinal(DataType type, String symbol) {
    return type.symbols().indexOf(symbol);
  }

  /** Replaces each enum constant inside a list or row by its ordinal. */
  public static @Nullable Object ordinals(DataType type, @Nullable Object value) {
    if (value instanceof List<?> parts) {
      List<@Nullable Object> ranked = new ArrayList<>(parts.size());
      for (Object part : parts) {
        int position = type.kind() == Kind.ROW ? ranked.size() : 0;
        ranked.add(ordinals(type.fields().field(position).type(), part));
      }
      return ranked;
    }
    return type.kind() == Kind.ENUM && value instanceof String symbol
        ? ordinal(type, symbol)
        : value;
  }

  static int compare(DataType type, @Nullable Object a, @Nullable Object b) {
    return Ordering.compare(ordinals(type, a), ordinals(type, b));
  }

  public static Object greater(DataType type, Object a, Object b) {
    return compare(type, a, b) >= 0 ? a : b;
  }

  public static Object lesser(DataType type, Object a, Object b) {
    return compare(type, a, b) <= 0 ? a : b;
  }
}
