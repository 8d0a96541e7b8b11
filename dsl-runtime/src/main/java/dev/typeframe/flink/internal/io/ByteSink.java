package dev.typeframe.flink.internal.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A little-endian buffer that grows as it is written. */
@SuppressWarnings("ByteBufferBackingArray") // The buffer has its array to itself.
final class ByteSink {
  private ByteBuffer bytes = allocate(32);

  /** Returns an empty buffer with somewhat more room than is needed now. */
  static ByteBuffer allocate(int needed) {
    return ByteBuffer.allocate(Math.max(needed, needed + (needed >> 1)))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns the buffer, positioned at its end, with room for so many more bytes. */
  ByteBuffer reserve(int more) {
    if (bytes.remaining() < more) {
      bytes = allocate(Math.addExact(size(), more)).put(bytes.flip());
    }
    return bytes;
  }

  void put(int value) {
    reserve(1).put((byte) value);
  }

  /** Moves the end past bytes that were written by index. */
  void skip(int count) {
    bytes.position(size() + count);
  }

  int size() {
    return bytes.position();
  }

  byte[] array() {
    return bytes.array();
  }

  void clear() {
    bytes.clear();
  }
}
