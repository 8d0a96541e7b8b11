/** Times Kafka and JDBC against Flink's own connectors, through SQL. */
@NullMarked
package dev.typeframe.benchmarks.systems;

import org.jspecify.annotations.NullMarked;
