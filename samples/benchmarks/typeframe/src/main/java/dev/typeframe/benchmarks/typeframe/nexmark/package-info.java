/** The streaming queries. Start at {@link FrameStreamQuery}. */
@NullMarked
package dev.typeframe.benchmarks.typeframe.nexmark;

import org.jspecify.annotations.NullMarked;
