/**
 * Aggregates of streams on the compiled route: running, per window and per session. Start from
 * {@link dev.typeframe.flink.internal.aggregate.StreamAggregates}.
 */
@NullMarked
package dev.typeframe.flink.internal.aggregate;

import org.jspecify.annotations.NullMarked;
