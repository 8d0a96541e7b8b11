/**
 * The base of the compiled route's stateful operators on streams. A {@link
 * dev.typeframe.flink.internal.keyed.KeyedShuffle} brings chunks to a {@link
 * dev.typeframe.flink.internal.keyed.KeyedOperator}, which keeps its state in write-back caches in
 * front of Flink's keyed state.
 */
@NullMarked
package dev.typeframe.flink.internal.keyed;

import org.jspecify.annotations.NullMarked;
