package dev.typeframe;

import dev.typeframe.error.PlanException;
import dev.typeframe.internal.plan.JoinKind;

/** Which rows a dynamic join gives. Null keys never match. */
public enum JoinType {
  /** Each matching pair. */
  INNER(JoinKind.INNER),
  /** Each matching pair, and each other left row with nulls on the right. */
  LEFT(JoinKind.LEFT),
  /** Each matching pair, and each other right row with nulls on the left. */
  RIGHT(JoinKind.RIGHT),
  /** Each matching pair, and each other row of both sides. */
  FULL(JoinKind.FULL),
  /** Another name for {@link #FULL}. */
  OUTER(JoinKind.FULL),
  /** Each left row that has a match, once, without the right columns. */
  SEMI(JoinKind.SEMI),
  /** Each left row that has no match, without the right columns. */
  ANTI(JoinKind.ANTI),
  /** Every pair. It takes no keys. */
  CROSS(JoinKind.INNER);

  private final JoinKind kind;

  JoinType(JoinKind kind) {
    this.kind = kind;
  }

  /** Returns the kind for a join that has keys or a condition. */
  JoinKind matching() {
    if (this == CROSS) {
      throw new PlanException("A cross join takes no keys or condition; use an inner join.");
    }
    return kind;
  }
}
