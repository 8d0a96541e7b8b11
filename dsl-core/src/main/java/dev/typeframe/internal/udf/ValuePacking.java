package dev.typeframe.internal.udf;

import dev.typeframe.internal.user.RowCall;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.Field;
import dev.typeframe.types.RowType;
import org.jspecify.annotations.Nullable;

/** A result that is one value, as the column {@code f0}. */
public record ValuePacking(JavaType value) implements RowCall.Writer {
  @Override
  public RowType columns() {
    return RowType.of(new Field("f0", value.type()));
  }

  @Override
  public void write(@Nullable Object result, Chunk results) {
    results.vectors[0].set(0, value.toInternal(result));
  }
}
