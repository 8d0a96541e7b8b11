/** How chunks enter a Flink job and travel through it: their type, their bytes and their source. */
@NullMarked
package dev.typeframe.flink.internal.io;

import org.jspecify.annotations.NullMarked;
