package dev.typeframe.flink.internal.output;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;

/** Files that wait for a checkpoint, as records and as state. */
final class PendingFiles {
  /**
   * A file's folder, the watermark from which on that is complete, and what the file system needs
   * to resume or commit the file.
   */
  static final TypeInformation<Tuple3<String, Long, byte[]>> TYPE =
      Types.TUPLE(Types.STRING, Types.LONG, Types.PRIMITIVE_ARRAY(Types.BYTE));

  private PendingFiles() {}
}
