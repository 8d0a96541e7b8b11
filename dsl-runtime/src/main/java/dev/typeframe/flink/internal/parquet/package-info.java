/**
 * Reads Parquet files into chunks. Start from {@link
 * dev.typeframe.flink.internal.parquet.ParquetFormat}, the only class that loads without the
 * optional Parquet library.
 *
 * <p>The library parses footers, statistics and page headers, decodes the rarer encodings and
 * assembles nested values. Its file reader is not used: that needs Hadoop, parses the footer for
 * each piece, and holds a whole row group in memory.
 */
@NullMarked
package dev.typeframe.flink.internal.parquet;

import org.jspecify.annotations.NullMarked;
