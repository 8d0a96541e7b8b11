/** The 22 TPC-H queries in the typed API, one to a class. {@link TpchQueries} finds them. */
@NullMarked
package dev.typeframe.benchmarks.typeframe.tpch;

import org.jspecify.annotations.NullMarked;
