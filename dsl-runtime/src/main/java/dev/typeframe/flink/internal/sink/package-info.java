/**
 * What a destination implements to end a Flink job. Start from {@link
 * dev.typeframe.flink.internal.sink.FlinkSink}.
 */
@NullMarked
package dev.typeframe.flink.internal.sink;

import org.jspecify.annotations.NullMarked;
