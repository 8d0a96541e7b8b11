package dev.typeframe.flink;

import dev.typeframe.Batch;
import dev.typeframe.Change;
import dev.typeframe.RecordSchema;
import dev.typeframe.flink.internal.records.BatchSerializer;
import dev.typeframe.flink.internal.records.ChangeSerializer;
import dev.typeframe.flink.internal.records.RecordSerializer;
import dev.typeframe.types.RowType;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/**
 * Flink's type information for {@code @Schema} records, for streams and state of your own. It uses
 * the generated code, with no Kryo and no {@code --add-opens}.
 *
 * <p>Values are held as a frame holds them: a decimal gets its column's scale, lists and maps come
 * back unchangeable, and a value that does not suit its column, such as a null in a component that
 * is not {@code @Nullable}, is a {@link dev.typeframe.error.DataException}.
 */
public final class RecordTypes {
  private RecordTypes() {}

  /**
   * Returns the type of a record. State stays readable when the record, or one nested in it, gains
   * a {@code @Nullable} component, changes their order, lets one be null, or gains digits before a
   * decimal's point or constants in an enum.
   */
  public static <R> TypeInformation<R> of(RecordSchema<R, ?> schema) {
    return RecordSerializer.typeOf(schema);
  }

  /** Returns the type of batches that have exactly these columns. */
  public static TypeInformation<Batch> batchesOf(RowType columns) {
    return BatchSerializer.typeOf(columns, null);
  }

  /** Returns the type of a typed frame's batches. */
  public static TypeInformation<Batch> batchesOf(RecordSchema<?, ?> schema) {
    return BatchSerializer.typeOf(schema.rowType(), schema);
  }

  /** Returns the type of a changelog's entries. */
  public static <R> TypeInformation<Change<R>> changesOf(RecordSchema<R, ?> schema) {
    return ChangeSerializer.typeOf(schema);
  }
}
