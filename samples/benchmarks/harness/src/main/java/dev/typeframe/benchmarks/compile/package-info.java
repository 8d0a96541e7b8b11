/** Times javac with Typeframe's processor against AutoValue's. See {@link CompileContest}. */
@NullMarked
package dev.typeframe.benchmarks.compile;

import org.jspecify.annotations.NullMarked;
