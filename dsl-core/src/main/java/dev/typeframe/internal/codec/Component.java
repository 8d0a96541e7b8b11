package dev.typeframe.internal.codec;

import dev.typeframe.types.Field;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One component of a schema record, and its column.
 *
 * @param name the component's name in Java
 * @param column the column's name, which is the same unless the record gives another
 * @param format the pattern of a date or time in text files; null for ISO 8601
 */
public record Component(String name, String column, ValueCodec codec, @Nullable String format)
    implements Serializable {

  public static Component of(String name, ValueCodec codec) {
    return new Component(name, name, codec, null);
  }

  public Component named(String column) {
    return new Component(name, column, codec, format);
  }

  public Component formatted(String format) {
    return new Component(name, column, codec, format);
  }

  public Field field() {
    return new Field(column, codec.type());
  }
}
