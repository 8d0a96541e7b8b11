package dev.typeframe.internal.source;

import dev.typeframe.internal.value.Chunk;

/**
 * A glimpse of a source.
 *
 * @param rows up to about a thousand rows, in runs taken from across the data where that is cheap
 * @param totalRows an estimate of how many rows the whole has
 */
public record Sample(Chunk rows, long totalRows) {}
