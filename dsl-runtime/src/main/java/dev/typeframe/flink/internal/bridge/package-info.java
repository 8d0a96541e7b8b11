/**
 * The ways between frames and the streams and tables of the caller's own Flink program. Start from
 * {@link dev.typeframe.flink.internal.bridge.Bridge}.
 */
@NullMarked
package dev.typeframe.flink.internal.bridge;

import org.jspecify.annotations.NullMarked;
