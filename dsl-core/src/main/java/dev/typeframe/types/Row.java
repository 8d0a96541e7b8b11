package dev.typeframe.types;

import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.internal.message.Suggestions;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One row of a dynamic frame, or a nested row: values by position and, if it has names, by name.
 * {@link Kind} gives each value's class. Rows are immutable, as long as nobody changes a list, map
 * or array inside.
 *
 * <p>Rows are equal if they have equal values in the same order, whatever their names. So a result
 * can be compared with {@code Row.of("Ada", 36)}.
 */
public final class Row implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Layout UNNAMED = new Layout(List.of());

  private final Layout layout;
  private final @Nullable Object[] values;

  private Row(Layout layout, @Nullable Object[] values) {
    this.layout = layout;
    this.values = Arrays.copyOf(values, values.length, Object[].class);
  }

  /** Names that many rows can share. */
  public static final class Layout implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<String> names;
    private final Map<String, Integer> positions = new HashMap<>();

    private Layout(List<String> names) {
      this.names = List.copyOf(names);
      for (String name : names) {
        if (positions.put(name, positions.size()) != null) {
          throw new PlanException("Two columns are named '" + name + "'; rename one of them.");
        }
      }
    }

    /**
     * Returns a row with these names.
     *
     * @throws PlanException unless there is one value per name
     */
    public Row of(@Nullable Object... values) {
      if (values.length != names.size()) {
        throw new PlanException(
            "A row of " + names + " needs " + names.size() + " values, not " + values.length + ".");
      }
      return new Row(this, values);
    }
  }

  /** Returns a row without names. A row of one null is {@code Row.of((Object) null)}. */
  public static Row of(@Nullable Object... values) {
    return new Row(UNNAMED, values);
  }

  /** Returns a maker of rows with these names: {@code Row.named("name", "age").of("Ada", 36)}. */
  public static Layout named(String... names) {
    return named(List.of(names));
  }

  /** The same as {@link #named(String...)}. */
  public static Layout named(List<String> names) {
    return new Layout(names);
  }

  /** Like {@link #named(String...)}, with the names of a schema. Values are not checked. */
  public static Layout named(RowType schema) {
    return schema.layout();
  }

  /** Returns a row with the map's entries, in the map's order. */
  public static Row fromMap(Map<String, ?> values) {
    return named(List.copyOf(values.keySet())).of(values.values().toArray());
  }

  /** Returns the number of values. */
  public int size() {
    return values.length;
  }

  /** Returns the names in order; none if the row has no names. */
  public List<String> names() {
    return layout.names;
  }

  /** Returns whether a value has exactly this name. */
  public boolean contains(String name) {
    return layout.positions.containsKey(name);
  }

  /** Returns the values in order, as a list that cannot be changed. */
  public List<@Nullable Object> values() {
    return Collections.unmodifiableList(Arrays.asList(values));
  }

  /** Returns a new map of each name to its value, in order. */
  public Map<String, @Nullable Object> toMap() {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    layout.names.forEach(name -> map.put(name, get(name)));
    return map;
  }

  /** Returns the value at a position, counted from zero. */
  public @Nullable Object get(int position) {
    return values[position];
  }

  /**
   * Returns the value that has a name.
   *
   * @throws PlanException if there is no such name, naming the nearest
   */
  public @Nullable Object get(String name) {
    Integer position = layout.positions.get(name);
    if (position == null) {
      throw new PlanException(Suggestions.unknown("column", name, layout.names));
    }
    return values[position];
  }

  /**
   * Returns a value as an instance of a class, or null.
   *
   * @throws PlanException if there is no such name, or the value is of another class
   */
  public <T> @Nullable T get(String name, Class<T> type) {
    Object value = get(name);
    if (value != null && !type.isInstance(value)) {
      throw mismatch(name, value, type);
    }
    return type.cast(value);
  }

  /** Returns whether a value is null. */
  public boolean isNull(String name) {
    return get(name) == null;
  }

  /** Returns text, or null. */
  public @Nullable String getString(String name) {
    return get(name, String.class);
  }

  /**
   * Returns a boolean.
   *
   * @throws DataException if it is null
   */
  public boolean getBoolean(String name) {
    return present(name, get(name, Boolean.class));
  }

  /**
   * Returns an integer of up to 32 bits.
   *
   * @throws DataException if it is null
   */
  public int getInt(String name) {
    Number number = present(name, get(name, Number.class));
    if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
      return number.intValue();
    }
    throw mismatch(name, number, Integer.class);
  }

  /**
   * Returns an integer of any width.
   *
   * @throws DataException if it is null
   */
  public long getLong(String name) {
    Number number = present(name, get(name, Number.class));
    if (number instanceof Double || number instanceof Float || number instanceof BigDecimal) {
      throw mismatch(name, number, Long.class);
    }
    return number.longValue();
  }

  /**
   * Returns the double nearest to a number of any type.
   *
   * @throws DataException if it is null
   */
  public double getDouble(String name) {
    return present(name, get(name, Number.class)).doubleValue();
  }

  private static <T> T present(String name, @Nullable T value) {
    if (value == null) {
      throw new DataException("Column '" + name + "' is null in this row; check isNull first.");
    }
    return value;
  }

  private static PlanException mismatch(String name, Object value, Class<?> wanted) {
    return new PlanException(
        "Column '%s' holds %s values, not %s."
            .formatted(name, value.getClass().getSimpleName(), wanted.getSimpleName()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row that && Objects.equals(content(values()), content(that.values()));
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(content(values()));
  }

  /** Returns text such as {@code (name=Ada, age=36)}. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < values.length; i++) {
      text.add((layout.names.isEmpty() ? "" : layout.names.get(i) + "=") + content(values[i]));
    }
    return text.toString();
  }

  /** Replaces arrays, at any depth, with objects that compare and print by content. */
  private static @Nullable Object content(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return new Hex(HexFormat.of().formatHex(bytes));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Row::content).toList();
    }
    if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      map.forEach((key, entry) -> entries.put(content(key), content(entry)));
      return entries;
    }
    return value;
  }

  private record Hex(String digits) {
    @Override
    public String toString() {
      return digits;
    }
  }
}
