/**
 * Turns chunks into the bytes of CSV and JSON. Start from {@link
 * dev.typeframe.flink.internal.encode.Encoder}.
 */
@NullMarked
package dev.typeframe.flink.internal.encode;

import org.jspecify.annotations.NullMarked;
