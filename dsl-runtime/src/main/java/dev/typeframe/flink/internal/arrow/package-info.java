/** Copies chunks to and from Apache Arrow's vectors. */
@NullMarked
package dev.typeframe.flink.internal.arrow;

import org.jspecify.annotations.NullMarked;
