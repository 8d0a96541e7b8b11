/**
 * What the steps of a streaming job share, and the operators that Flink's SQL does not supply.
 * Start from {@link dev.typeframe.flink.internal.stream.ChunkStream}.
 */
@NullMarked
package dev.typeframe.flink.internal.stream;

import org.jspecify.annotations.NullMarked;
