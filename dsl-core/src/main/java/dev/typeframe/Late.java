package dev.typeframe;

/** What happens to a row of a stream that arrives after its {@link EventTime} has passed. */
public enum Late {
  /** The schema does not say. */
  UNDECIDED,
  /** The row is dropped. */
  DROP,
  /** The job fails. */
  FAIL
}
