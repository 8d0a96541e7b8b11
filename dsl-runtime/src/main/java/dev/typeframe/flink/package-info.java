/** Runs frames on Apache Flink. Start from {@link dev.typeframe.flink.FlinkSession}. */
@NullMarked
package dev.typeframe.flink;

import org.jspecify.annotations.NullMarked;
