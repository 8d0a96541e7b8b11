/** The benchmarks' command line. Start from {@link Benchmarks}. */
@NullMarked
package dev.typeframe.benchmarks;

import org.jspecify.annotations.NullMarked;
