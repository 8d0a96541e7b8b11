/** The queries that the library is not tuned on, in both tiers. */
@NullMarked
package dev.typeframe.benchmarks.typeframe.untuned;

import org.jspecify.annotations.NullMarked;
