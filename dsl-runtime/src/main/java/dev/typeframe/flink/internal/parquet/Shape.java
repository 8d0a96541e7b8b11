package dev.typeframe.flink.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.typeframe.flink.internal.files.ColumnNames;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.Kind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A stored type matched with the type that it is read as. */
sealed interface Shape {
  /** The part of the stored type that is read. */
  Type stored();

  DataType type();

  Place place();

  record Leaf(PrimitiveType stored, DataType type, Place place, Conversion conversion)
      implements Shape {}

  /** A field that occurs any number of times in its group, read as a list. */
  record Repeated(Shape element, DataType type, Place place) implements Shape {
    @Override
    public Type stored() {
      return element.stored();
    }
  }

  /**
   * A group of fields.
   *
   * @param assembly makes the group's value from theirs
   */
  record Group(
      GroupType stored,
      DataType type,
      Place place,
      List<Shape> fields,
      Function<List<?>, @Nullable Object> assembly)
      implements Shape {}

  /** Throws {@link DataException} if the types do not suit each other. */
  static Shape of(Type stored, DataType type, Place place, ZoneId zone) {
    if (!stored.isRepetition(Type.Repetition.REPEATED)) {
      return single(stored, type, place, zone);
    }
    if (type.kind() != Kind.LIST) {
      throw place.mismatch(stored, type);
    }
    return new Repeated(single(stored, type.element(), place.child("element"), zone), type, place);
  }

  /** Returns the shape of one occurrence. */
  private static Shape single(Type stored, DataType type, Place place, ZoneId zone) {
    if (stored instanceof PrimitiveType primitive) {
      return new Leaf(primitive, type, place, Conversions.of(primitive, type, place, zone));
    }
    GroupType group = stored.asGroupType();
    LogicalTypeAnnotation annotation = group.getLogicalTypeAnnotation();
    boolean wrapsRepeated =
        group.getFieldCount() == 1 && group.getType(0).isRepetition(Type.Repetition.REPEATED);

    if (type.kind() == Kind.ROW && annotation == null) {
      return row(group, type, place, zone);
    }
    if (type.kind() == Kind.LIST
        && wrapsRepeated
        && annotation instanceof ListLogicalTypeAnnotation) {
      return list(group, type, place, zone);
    }
    if ((type.kind() == Kind.MAP || type.kind() == Kind.MULTISET)
        && wrapsRepeated
        && isMap(group)
        && group.getType(0) instanceof GroupType entry
        && entry.getFieldCount() == 2) {
      return map(group, entry, type, place, zone);
    }
    throw place.mismatch(stored, type);
  }

  private static Shape row(GroupType stored, DataType type, Place place, ZoneId zone) {
    List<String> names = stored.getFields().stream().map(Type::getName).toList();
    int[] positions = new ColumnNames(names).positions(type.fields().names(), place.toString());
    List<Shape> fields = new ArrayList<>();
    for (int i = 0; i < positions.length; i++) {
      Field field = type.fields().field(i);
      fields.add(of(stored.getType(positions[i]), field.type(), place.child(field.name()), zone));
    }
    return group(stored, type, place, fields, values -> values);
  }

  static boolean isMap(GroupType group) {
    LogicalTypeAnnotation annotation = group.getLogicalTypeAnnotation();
    return annotation instanceof MapLogicalTypeAnnotation
        || annotation instanceof MapKeyValueTypeAnnotation;
  }

  /**
   * Returns the group around each element of a list, or null by the format's rules for older files,
   * in which the repeated field is itself the element.
   */
  static @Nullable GroupType listEntry(GroupType list) {
    return list.getType(0) instanceof GroupType entry
            && entry.getFieldCount() == 1
            && !entry.getType(0).isRepetition(Type.Repetition.REPEATED)
            && !entry.getName().equals("array")
            && !entry.getName().equals(list.getName() + "_tuple")
        ? entry
        : null;
  }

  private static Shape list(GroupType stored, DataType type, Place place, ZoneId zone) {
    GroupType entry = listEntry(stored);
    if (entry == null) {
      return wrapper(stored, of(stored.getType(0), type, place, zone));
    }
    Shape element = of(entry.getType(0), type.element(), place.child("element"), zone);
    return wrapper(stored, new Repeated(wrapper(entry, element), type, place));
  }

  private static Shape map(
      GroupType stored, GroupType entry, DataType type, Place place, ZoneId zone) {
    List<Shape> pair =
        List.of(
            of(entry.getType(0), type.key(), place.child("key"), zone),
            of(entry.getType(1), type.value(), place.child("value"), zone));
    Shape entries = new Repeated(group(entry, type, place, pair, values -> values), type, place);
    return group(
        stored,
        type,
        place,
        List.of(entries),
        values -> toMap((List<?>) requireNonNull(values.get(0))));
  }

  private static Map<?, ?> toMap(List<?> entries) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (Object entry : entries) {
      map.put(((List<?>) entry).get(0), ((List<?>) entry).get(1));
    }
    return map;
  }

  /** Returns a group whose value is that of its one field. */
  private static Shape wrapper(GroupType stored, Shape field) {
    return group(stored, field.type(), field.place(), List.of(field), values -> values.get(0));
  }

  private static Shape group(
      GroupType stored,
      DataType type,
      Place place,
      List<Shape> fields,
      Function<List<?>, @Nullable Object> assembly) {
    GroupType read = stored.withNewFields(fields.stream().map(Shape::stored).toList());
    return new Group(read, type, place, fields, assembly);
  }
}
