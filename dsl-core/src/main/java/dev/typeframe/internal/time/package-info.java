/**
 * Time and change. {@link dev.typeframe.internal.time.Analysis} says how a plan behaves as a
 * stream, and {@link dev.typeframe.internal.time.Expansion} rewrites it for batch mode.
 */
@NullMarked
package dev.typeframe.internal.time;

import org.jspecify.annotations.NullMarked;
