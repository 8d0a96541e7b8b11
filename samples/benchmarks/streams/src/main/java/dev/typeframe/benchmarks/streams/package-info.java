/** What both sides of a streaming benchmark share. Start at {@link StreamQuery}. */
@NullMarked
package dev.typeframe.benchmarks.streams;

import org.jspecify.annotations.NullMarked;
