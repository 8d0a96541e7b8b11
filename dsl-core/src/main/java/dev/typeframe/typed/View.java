package dev.typeframe.typed;

import java.util.function.Supplier;

/**
 * One argument of a lambda. The classes of {@link Views} keep track of its type.
 *
 * @param face typed columns, or one typed expression
 * @param nullableFace the same where the row may be missing
 */
record View(Object face, Supplier<Object> nullableFace) {
  View orNull() {
    return new View(nullableFace.get(), nullableFace);
  }
}
