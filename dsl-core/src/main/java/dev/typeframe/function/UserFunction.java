package dev.typeframe.function;

import java.io.Serializable;

/**
 * Code of your own that runs inside the tasks. It is serialized when it is added to a pipeline, and
 * each task works on a copy of its own, from one thread. So fields need no locks, and a change to
 * one is seen neither by other tasks nor by the caller.
 */
public interface UserFunction extends Serializable {
  /** Runs once per copy, before its first call: the place to fill {@code transient} fields. */
  default void open() throws Exception {}

  /** Runs once for each copy that was opened, also if the job fails or is cancelled. */
  default void close() throws Exception {}

  /**
   * Returns whether equal input always gives an equal result. Where a stream takes a row back, such
   * a function is called again; the results of any other are kept in state for that.
   */
  default boolean isDeterministic() {
    return false;
  }
}
