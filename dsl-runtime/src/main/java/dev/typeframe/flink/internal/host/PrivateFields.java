package dev.typeframe.flink.internal.host;

import dev.typeframe.error.TypeframeException;
import java.lang.reflect.Field;

/** Reads the few fields of Flink's that it offers no method for. */
final class PrivateFields {
  private PrivateFields() {}

  static Object read(Class<?> owner, String name, Object instance) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field.get(instance);
    } catch (ReflectiveOperationException e) {
      throw new TypeframeException(
          "This version of Flink does not suit Typeframe, which is built for 2.3.", e);
    }
  }
}
