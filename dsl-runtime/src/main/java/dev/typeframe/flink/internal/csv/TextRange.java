package dev.typeframe.flink.internal.csv;

import dev.typeframe.flink.internal.files.DataFile;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.apache.flink.core.fs.FSDataInputStream;

/**
 * The text in a range of a file, ending with a line break. It gives all the text before a byte that
 * is not valid and only then fails, so that the parser knows the line.
 */
final class TextRange extends Reader {
  private static final int BUFFER_BYTES = 64 << 10;

  private final DataFile file;
  private final FSDataInputStream input;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes;

  /** Characters that come before any more are decoded. */
  private CharBuffer held = CharBuffer.allocate(0);

  private long unreadBytes;
  private char last = '\n';
  private boolean decodedAll;
  private boolean exhausted;

  TextRange(DataFile file, Encoding encoding, long start, long end) throws IOException {
    this.file = file;
    this.decoder = encoding.charset().newDecoder();
    this.bytes = ByteBuffer.allocate(BUFFER_BYTES).flip();
    this.unreadBytes = end - start;
    this.input = file.open();
    input.seek(start);
  }

  /** Returns whether the parser has asked for more than there is. */
  boolean isExhausted() {
    return exhausted;
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    if (!held.hasRemaining() && !decodedAll) {
      if (length == 1) {
        // A surrogate pair is decoded whole.
        held = CharBuffer.allocate(2);
        held.limit(decode(held.array(), 0, 2));
      } else {
        int count = decode(target, offset, length);
        if (count > 0) {
          return count;
        }
      }
      if (!held.hasRemaining()) {
        decodedAll = true;
        held = CharBuffer.wrap(last == '\n' ? "" : "\n");
      }
    }
    exhausted = !held.hasRemaining();
    int count = Math.min(length, held.remaining());
    held.get(target, offset, count);
    return exhausted ? -1 : count;
  }

  /** Returns how many characters it decoded: none only at the end. */
  private int decode(char[] target, int offset, int length) throws IOException {
    CharBuffer characters = CharBuffer.wrap(target, offset, length);
    while (true) {
      CoderResult result = decoder.decode(bytes, characters, unreadBytes == 0);
      if (characters.position() > offset) {
        last = target[characters.position() - 1];
        return characters.position() - offset;
      }
      if (result.isError()) {
        result.throwException();
      }
      if (unreadBytes == 0) {
        return 0;
      }
      fill();
    }
  }

  private void fill() throws IOException {
    bytes.compact();
    int count =
        input.read(bytes.array(), bytes.position(), (int) Math.min(bytes.remaining(), unreadBytes));
    if (count < 0) {
      throw file.changed();
    }
    unreadBytes -= count;
    bytes.position(bytes.position() + count).flip();
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
