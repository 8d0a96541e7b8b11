/** A pipeline on a stream. Start at {@link dev.typeframe.samples.streaming.LiveWindows}. */
@NullMarked
package dev.typeframe.samples.streaming;

import org.jspecify.annotations.NullMarked;
