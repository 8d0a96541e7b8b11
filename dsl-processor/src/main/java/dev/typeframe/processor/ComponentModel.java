package dev.typeframe.processor;

import dev.typeframe.Late;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A valid component of a schema record.
 *
 * @param format empty if it has none
 * @param doc the text of its {@code @param} tag; empty if it has none
 */
record ComponentModel(
    String name,
    String column,
    String format,
    ValueType type,
    boolean primaryKey,
    @Nullable Time eventTime,
    String doc) {

  record Time(Duration delay, Late late, @Nullable Duration idleTimeout) {}

  String description() {
    return doc.isEmpty() ? "The column {@code " + name + "}." : doc;
  }
}
