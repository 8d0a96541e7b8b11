/** Times engines against each other and reports. Start from {@link Contest}. */
@NullMarked
package dev.typeframe.benchmarks.contest;

import org.jspecify.annotations.NullMarked;
