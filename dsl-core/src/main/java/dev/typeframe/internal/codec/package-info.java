/**
 * Conversion between schema records and chunks, without reflection. Generated code extends {@link
 * dev.typeframe.internal.codec.RecordCodec}.
 */
@NullMarked
package dev.typeframe.internal.codec;

import org.jspecify.annotations.NullMarked;
