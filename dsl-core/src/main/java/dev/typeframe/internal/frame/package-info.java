/**
 * The operations of frames, each written once, for both tiers. Start from {@link
 * dev.typeframe.internal.frame.Relation}.
 */
@NullMarked
package dev.typeframe.internal.frame;

import org.jspecify.annotations.NullMarked;
