/** Opens the benchmarks' files as frames. */
@NullMarked
package dev.typeframe.benchmarks.typeframe.input;

import org.jspecify.annotations.NullMarked;
