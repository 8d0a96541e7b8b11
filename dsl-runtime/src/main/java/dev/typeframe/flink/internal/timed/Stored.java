package dev.typeframe.flink.internal.timed;

/** A row in Flink's state. It may be a live object that is written down only when Flink asks. */
interface Stored {

  /** Returns the row as {@link RowBytes} writes it. Two threads may ask at once. */
  byte[] bytes();

  /** A row that is written down already, and never changes. */
  final class Written implements Stored {
    private final byte[] bytes;

    Written(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public byte[] bytes() {
      return bytes;
    }
  }
}
