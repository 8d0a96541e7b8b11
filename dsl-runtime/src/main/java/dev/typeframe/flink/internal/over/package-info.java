/**
 * Computes OVER functions from a partition's rows as they pass in order. Bounded stages and
 * streaming operators both drive an {@link dev.typeframe.flink.internal.over.OverEvaluator}.
 */
@NullMarked
package dev.typeframe.flink.internal.over;

import org.jspecify.annotations.NullMarked;
