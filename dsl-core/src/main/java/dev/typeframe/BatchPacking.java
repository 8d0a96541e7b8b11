package dev.typeframe;

import dev.typeframe.error.DataException;
import dev.typeframe.internal.codec.RecordCodec;
import dev.typeframe.internal.message.Suggestions;
import dev.typeframe.internal.user.RowCall;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.Vector;
import dev.typeframe.types.Field;
import dev.typeframe.types.RowType;
import org.jspecify.annotations.Nullable;

/** A chunk as a {@link Batch}. A result's columns are taken by name, and shared where they fit. */
record BatchPacking(RowType columns, @Nullable RecordCodec<?> record)
    implements RowCall.Reader, RowCall.Writer {
  @Override
  public Object read(Chunk arguments) {
    return new Batch(columns, arguments, record);
  }

  @Override
  public void write(@Nullable Object result, Chunk results) {
    if (!(result instanceof Batch batch)) {
      throw new DataException("Expected a Batch, but got " + result + ".");
    }
    if (batch.size() != results.size) {
      throw new DataException(
          "It has size %s, but must keep every row in its place; use filter or flatMap to change their number."
              .formatted(batch.size()));
    }
    for (int i = 0; i < columns.size(); i++) {
      Field column = columns.field(i);
      if (!batch.schema().contains(column.name())) {
        throw new DataException(
            Suggestions.unknown("column", column.name(), batch.schema().names()));
      }
      Vector given = batch.chunk().vectors[batch.schema().indexOf(column.name())];
      results.vectors[i] =
          given.type.equals(column.type())
              ? given
              : Batch.toVector(column, batch.column(column.name()));
    }
  }
}
