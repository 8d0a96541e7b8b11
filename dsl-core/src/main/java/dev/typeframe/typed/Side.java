package dev.typeframe.typed;

/**
 * A typed frame, as the right side of a join.
 *
 * @param <J> its columns beside those of other frames
 * @param <N> the same, where a row may be missing
 */
public abstract class Side<J, N> {
  Side() {}

  /** Returns the frame's rows, with its columns as the one view. */
  abstract ViewSet own();
}
