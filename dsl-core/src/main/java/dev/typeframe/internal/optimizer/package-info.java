/**
 * Rewrites a plan into a cheaper one with the same result. Start from {@link
 * dev.typeframe.internal.optimizer.Optimizer}.
 */
@NullMarked
package dev.typeframe.internal.optimizer;

import org.jspecify.annotations.NullMarked;
