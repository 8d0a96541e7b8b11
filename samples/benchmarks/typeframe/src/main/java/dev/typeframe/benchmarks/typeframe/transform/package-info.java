/** Steps of a DataStream job, written as transforms and with Flink's own APIs. */
@NullMarked
package dev.typeframe.benchmarks.typeframe.transform;

import org.jspecify.annotations.NullMarked;
