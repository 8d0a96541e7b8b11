/**
 * Plans: immutable trees of {@link dev.typeframe.internal.plan.PlanNode}s that refer to columns by
 * name.
 */
@NullMarked
package dev.typeframe.internal.plan;

import org.jspecify.annotations.NullMarked;
