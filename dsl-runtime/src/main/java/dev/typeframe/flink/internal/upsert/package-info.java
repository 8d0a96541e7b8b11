/**
 * Turns a frame's rows and changes into writes and deletions by key. Start from {@link
 * dev.typeframe.flink.internal.upsert.UpsertKey}.
 */
@NullMarked
package dev.typeframe.flink.internal.upsert;

import org.jspecify.annotations.NullMarked;
