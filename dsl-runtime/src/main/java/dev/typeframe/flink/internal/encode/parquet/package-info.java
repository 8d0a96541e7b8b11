/**
 * Turns chunks into Parquet. Start from {@link
 * dev.typeframe.flink.internal.encode.parquet.ParquetEncoder}.
 *
 * <p>The library encodes levels, statistics, page headers and the footer. Its file writer is not
 * used: that needs Hadoop, and takes rows rather than columns.
 */
@NullMarked
package dev.typeframe.flink.internal.encode.parquet;

import org.jspecify.annotations.NullMarked;
