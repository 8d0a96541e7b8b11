package dev.typeframe.flink.internal.text;

import dev.typeframe.flink.format.TextOptions;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.List;

/** A file's character set, and the length of the byte-order mark before its text. */
public record Encoding(String name, int markLength) implements Serializable {
  /** The mark of UTF-32LE starts with that of UTF-16LE, so it comes first. */
  private static final List<String> WITH_MARKS =
      List.of("UTF-8", "UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE");

  public static Encoding of(byte[] head, Charset unmarked) {
    for (String name : WITH_MARKS) {
      byte[] mark = "\uFEFF".getBytes(Charset.forName(name));
      if (head.length >= mark.length && Arrays.equals(head, 0, mark.length, mark, 0, mark.length)) {
        return new Encoding(name, mark.length);
      }
    }
    return new Encoding(unmarked.name(), 0);
  }

  public Charset charset() {
    return Charset.forName(name);
  }

  /** Returns whether a byte below 128 is always that ASCII character, so that files can be cut. */
  public boolean extendsAscii() {
    return name.equals("UTF-8")
        || name.equals("US-ASCII")
        || name.startsWith("ISO-8859-")
        || name.startsWith("windows-125");
  }

  /** Returns the text at the start of a file, with U+FFFD for bytes that are not valid. */
  public String text(byte[] head) {
    return new String(head, markLength, head.length - markLength, charset());
  }

  /** Returns where in the file a character of {@link #text} starts. */
  public int offset(byte[] head, int character) {
    ByteBuffer bytes = ByteBuffer.wrap(head).position(markLength);
    charset()
        .newDecoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .onUnmappableCharacter(CodingErrorAction.REPLACE)
        .decode(bytes, CharBuffer.allocate(character), true);
    return bytes.position();
  }

  public String complaint(TextOptions<?> options) {
    return "The file is not "
        + name
        + " text; save it as UTF-8, or name its encoding with "
        + TextRules.option(options, "withCharset")
        + ".";
  }
}
