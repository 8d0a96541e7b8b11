package dev.typeframe.flink.internal.stream;

/**
 * An operator that can fill one chunk again and again, which keeps it in the processor's cache.
 * That is safe only where nothing after the operator holds on to a chunk.
 */
public interface Refilling {
  /** Returns whether each chunk that comes in is done with when the call returns. */
  default boolean keepsNoChunk() {
    return true;
  }

  /** Promises, before the job starts, that the same holds for all that gets this one's chunks. */
  void refillChunks();
}
