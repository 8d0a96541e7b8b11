package dev.typeframe.flink.internal.stage;

import dev.typeframe.flink.internal.codegen.Generated;
import dev.typeframe.internal.value.Chunk;

/**
 * The base of generated loops, which take each row of a chunk through several steps to a target.
 */
public abstract class Loop extends Generated {
  public abstract void process(Chunk input);

  /** Points the loop at the arrays that it writes to. */
  public abstract void bindTarget(Chunk target);
}
