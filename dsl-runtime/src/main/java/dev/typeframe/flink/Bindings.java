package dev.typeframe.flink;

import dev.typeframe.error.PlanException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the names in {@linkplain FlinkSession#sql SQL text} stand for. Immutable.
 *
 * <p>A frame is a table. A function, or one of Flink's or its class, is called by its name. Any
 * other value is the parameter {@code :name}, and is never read as SQL.
 */
public final class Bindings {
  static final Bindings NONE = new Bindings(Map.of());

  private final Map<String, Object> values;

  private Bindings(Map<String, Object> values) {
    this.values = values;
  }

  /** Returns one binding, as {@link #and} makes it. */
  public static Bindings of(String name, Object value) {
    return NONE.and(name, value);
  }

  /**
   * Returns these bindings and one more. For a parameter that is null, pass {@code lit(null,
   * type)}.
   *
   * @throws PlanException if the name is blank or taken, or the value is null
   */
  public Bindings and(String name, @Nullable Object value) {
    if (name.isBlank() || values.containsKey(name)) {
      throw new PlanException(
          "A binding needs a name of its own that is not blank, unlike '" + name + "'.");
    }
    if (value == null) {
      throw new PlanException(
          "Parameter '%s' is null, which has no type; bind lit(null, type).".formatted(name));
    }
    Map<String, Object> more = new LinkedHashMap<>(values);
    more.put(name, value);
    return new Bindings(more);
  }

  Map<String, Object> values() {
    return values;
  }
}
