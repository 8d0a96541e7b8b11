/**
 * Helps to test pipelines. Start from {@link dev.typeframe.flink.testing.FlinkExtension}, which
 * needs JUnit Jupiter, {@link dev.typeframe.flink.testing.FrameSubject}, which needs Truth, or
 * {@link dev.typeframe.flink.testing.TestStream}, which needs neither.
 */
@NullMarked
package dev.typeframe.flink.testing;

import org.jspecify.annotations.NullMarked;
