/** The JVM that runs one engine's queries on request. An engine implements {@link Engine}. */
@NullMarked
package dev.typeframe.benchmarks.worker;

import org.jspecify.annotations.NullMarked;
