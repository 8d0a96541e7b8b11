/** The benchmarks' tables, files and SQL text. Start from {@link DataSet}. */
@NullMarked
package dev.typeframe.benchmarks.data;

import org.jspecify.annotations.NullMarked;
