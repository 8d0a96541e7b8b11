package dev.typeframe;

import dev.typeframe.internal.frame.Relation;

/**
 * A typed frame or a {@link DataFrame}, for methods that take either. Only Typeframe implements it.
 */
public interface AnyFrame {
  /** For Typeframe's own use: returns the plan behind this frame. */
  Relation relation();
}
