/** The query that a service might run inside a request, in both tiers. */
@NullMarked
package dev.typeframe.benchmarks.typeframe.small;

import org.jspecify.annotations.NullMarked;
