package dev.typeframe.internal.udf;

import dev.typeframe.types.DataType;
import java.io.Serializable;

/** A column type, and the Java objects that a function is given for its values. */
public interface Parameter extends Serializable {
  DataType type();

  Object fromInternal(Object value);
}
