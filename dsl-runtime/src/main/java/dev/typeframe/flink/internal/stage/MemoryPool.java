package dev.typeframe.flink.internal.stage;

import java.util.concurrent.atomic.AtomicLong;

/** The heap that hash tables and sort buffers may take between them before they spill. */
public final class MemoryPool {
  /** Leaves the rest to readers, network buffers, the garbage collector and the application. */
  private static final double HEAP_SHARE = 0.4;

  /** Shared by all tasks and callers in this JVM. */
  public static final MemoryPool SHARED =
      new MemoryPool((long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE));

  private final long capacity;
  private final AtomicLong used = new AtomicLong();

  public MemoryPool(long capacity) {
    this.capacity = capacity;
  }

  long capacity() {
    return capacity;
  }

  /**
   * Takes bytes, or returns them if negative, and tells whether the pool still covers what is
   * taken.
   */
  boolean take(long bytes) {
    return used.addAndGet(bytes) <= capacity;
  }
}
