package dev.typeframe.internal.expression;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes operations as plans and messages show them. */
final class Notation {
  private Notation() {}

  static String prefix(String name, List<?> arguments) {
    return arguments.stream().map(Object::toString).collect(joining(", ", name + "(", ")"));
  }

  static String infix(String symbol, List<?> arguments) {
    return arguments.stream().map(Object::toString).collect(joining(" " + symbol + " ", "(", ")"));
  }
}
