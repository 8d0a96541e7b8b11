/** Chooses how and where each plan runs. Start from {@code FlinkEngine}. */
@NullMarked
package dev.typeframe.flink.internal.lowering;

import org.jspecify.annotations.NullMarked;
