/** Typeframe as a contestant, with default settings. Start from {@link TypeframeEngine}. */
@NullMarked
package dev.typeframe.benchmarks.typeframe;

import org.jspecify.annotations.NullMarked;
