package dev.typeframe.flink.internal.encode;

import dev.typeframe.internal.value.Vector;

/** Writes values of one type as text. */
interface Spelling {
  void write(Vector values, int row, ByteBuilder out);
}
