package dev.typeframe.types;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;

/** A named, typed column of a frame or of a nested row. Any text can be a name. */
public record Field(String name, DataType type) implements Serializable {
  /** Refuses nulls. */
  public Field {
    requireNonNull(name, "name");
    requireNonNull(type, "type");
  }

  @Override
  public String toString() {
    return name + " " + type;
  }
}
