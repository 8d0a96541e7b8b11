/** A DataStream job with one DataFrame step. */
@NullMarked
package dev.typeframe.samples.transform;

import org.jspecify.annotations.NullMarked;
