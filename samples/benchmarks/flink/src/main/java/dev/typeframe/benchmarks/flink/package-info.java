/** Flink SQL and the Table API as a peer. Start from {@link FlinkEngine}. */
@NullMarked
package dev.typeframe.benchmarks.flink;

import org.jspecify.annotations.NullMarked;
