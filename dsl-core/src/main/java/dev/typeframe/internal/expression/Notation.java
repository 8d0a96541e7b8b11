package dev.typeframe.internal.expression;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes operations as plans and messages show them. */
public final class Notation {
  private Notation() {}

  /** Puts a symbol between the arguments, and a word before them. */
  public static String of(String name, List<?> arguments) {
    return Character.isLetter(name.charAt(0)) ? prefix(name, arguments) : infix(name, arguments);
  }

  static String prefix(String name, List<?> arguments) {
    return arguments.stream().map(Object::toString).collect(joining(", ", name + "(", ")"));
  }

  static String infix(String symbol, List<?> arguments) {
    return arguments.stream().map(Object::toString).collect(joining(" " + symbol + " ", "(", ")"));
  }
}
