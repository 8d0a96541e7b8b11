/**
 * The streaming operators that hold whole rows for each key: top-N, deduplication, joins, and OVER
 * on rows that update. Start from {@link dev.typeframe.flink.internal.held.RankSteps} and {@link
 * dev.typeframe.flink.internal.held.JoinSteps}.
 */
@NullMarked
package dev.typeframe.flink.internal.held;

import org.jspecify.annotations.NullMarked;
