package dev.typeframe.flink.internal.encode;

import dev.typeframe.internal.value.Chunk;
import java.io.IOException;
import java.io.OutputStream;

/** Writes one row after another, and holds none back between calls. */
abstract class TextWriter implements Encoder.Writer {
  private static final int BYTES_PER_WRITE = 64 << 10;

  final ByteBuilder text = new ByteBuilder();
  private final OutputStream out;

  TextWriter(OutputStream out) {
    this.out = out;
  }

  abstract void add(Chunk rows, int row);

  @Override
  public final void write(Chunk rows) throws IOException {
    for (int row = 0; row < rows.size; row++) {
      add(rows, row);
      if (text.size >= BYTES_PER_WRITE) {
        text.moveTo(out);
      }
    }
    text.moveTo(out);
  }

  @Override
  public void finish() throws IOException {
    text.moveTo(out);
  }
}
