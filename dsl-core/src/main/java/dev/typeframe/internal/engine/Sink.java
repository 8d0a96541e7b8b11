package dev.typeframe.internal.engine;

/** Takes the rows of one plan. Immutable. An engine knows which kinds there are. */
public interface Sink {
  /** Returns what plans and jobs call it, such as {@code Kafka orders}. Holds no secret. */
  String describe();

  /** Returns whether it can change and delete rows that it was given. */
  default boolean takesUpdates() {
    return false;
  }
}
