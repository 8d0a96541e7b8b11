package dev.typeframe.internal.plan;

/** What happens to late rows. Where two streams meet, the later constant wins. */
public enum LatePolicy {
  /** They are dropped and counted. */
  DROP,
  /** They are counted, and a {@link LateRows} node gives them. */
  SEPARATE,
  FAIL,
  /** The user has not said, so no step may lose them. */
  UNDECIDED
}
