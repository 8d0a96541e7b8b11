package dev.typeframe.flink.internal.parquet;

import dev.typeframe.error.DataException;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.jspecify.annotations.Nullable;

/**
 * What statistics say about a column in one row group.
 *
 * @param least no value is below this, if it is known
 * @param most no value is above this, if it is known
 */
record Bounds(
    @Nullable Object least, @Nullable Object most, boolean mayHaveNull, boolean mayHaveValue) {

  static final Bounds UNKNOWN = new Bounds(null, null, true, true);

  static Bounds of(Shape.Leaf leaf, ColumnMetaData column, @Nullable String createdBy) {
    // The library drops bounds in an unknown order, from writers with known bugs, or that are NaN.
    Statistics<?> statistics =
        new ParquetMetadataConverter()
            .fromParquetStatistics(createdBy, column.statistics, leaf.stored());
    boolean counted = statistics.isNumNullsSet();
    boolean mayHaveNull = !counted || statistics.getNumNulls() > 0;
    boolean mayHaveValue = !counted || statistics.getNumNulls() < column.num_values;
    if (mayHaveNull && counted && !leaf.type().isNullable()) {
      return UNKNOWN; // The null is an error, which skipping must not hide.
    }
    if (!statistics.hasNonNullValue() || !leaf.conversion().keepsOrder()) {
      return new Bounds(null, null, mayHaveNull, mayHaveValue);
    }
    // Statistics leave NaN out, and for us it is above every number.
    boolean mayHaveNaN = leaf.conversion() instanceof Conversion.FromDoubles;
    return new Bounds(
        bound(leaf, statistics.genericGetMin()),
        mayHaveNaN ? Double.valueOf(Double.NaN) : bound(leaf, statistics.genericGetMax()),
        mayHaveNull,
        mayHaveValue);
  }

  private static @Nullable Object bound(Shape.Leaf leaf, Object raw) {
    try {
      return new SingleValues(leaf).convert(raw);
    } catch (DataException e) {
      return null; // A bound need not be a valid value: text may be cut within a character.
    }
  }
}
