/** Spark SQL as a peer. Start from {@link SparkEngine}. */
@NullMarked
package dev.typeframe.benchmarks.spark;

import org.jspecify.annotations.NullMarked;
