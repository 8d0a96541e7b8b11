package dev.typeframe;

import dev.typeframe.internal.plan.LatePolicy;

/**
 * What happens to a row of a stream that arrives after a window or a join has finished with its
 * {@link EventTime}. In batch mode no row is late.
 */
public enum Late {
  /** Nothing is said yet, so streaming mode refuses a step that could lose such a row. */
  UNDECIDED(LatePolicy.UNDECIDED),
  /** The row is dropped and counted. */
  DROP(LatePolicy.DROP),
  /** The job fails. */
  FAIL(LatePolicy.FAIL),
  /** The row is counted, and goes to the frame that {@code lateRows} gives. */
  SEPARATE(LatePolicy.SEPARATE);

  private final LatePolicy policy;

  Late(LatePolicy policy) {
    this.policy = policy;
  }

  LatePolicy policy() {
    return policy;
  }
}
