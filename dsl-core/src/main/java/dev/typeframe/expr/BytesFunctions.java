package dev.typeframe.expr;

import dev.typeframe.internal.function.Texts;

/**
 * What bytes offer, and text as its UTF-8 bytes. {@code X} is text and {@code I} an int, null where
 * this is.
 */
public interface BytesFunctions<S, T, X, I> extends Expr<S, T> {
  /** Returns the number of code points of text, or the number of bytes. */
  default I length() {
    return Family.INT.apply(Texts.LENGTH, this);
  }

  /** Returns the MD5 hash, in lower-case hexadecimal. */
  default X md5() {
    return Family.TEXT.apply(Texts.MD5, this);
  }

  /** Returns the SHA-1 hash, in lower-case hexadecimal. */
  default X sha1() {
    return Family.TEXT.apply(Texts.SHA1, this);
  }

  /** Returns the SHA-256 hash, in lower-case hexadecimal. */
  default X sha256() {
    return Family.TEXT.apply(Texts.SHA256, this);
  }

  /** Returns the SHA-512 hash, in lower-case hexadecimal. */
  default X sha512() {
    return Family.TEXT.apply(Texts.SHA512, this);
  }

  /** Returns the bytes in lower-case hexadecimal. */
  default X hex() {
    return Family.TEXT.apply(Texts.HEX, this);
  }

  /** Returns the bytes in Base64. */
  default X base64() {
    return Family.TEXT.apply(Texts.BASE64, this);
  }
}
