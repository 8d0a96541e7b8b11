package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Column;
import dev.typeframe.Schema;

/** A country. */
@Schema
record Nation(
    @Column(name = "n_nationkey") long nationKey,
    @Column(name = "n_name") String name,
    @Column(name = "n_regionkey") long regionKey,
    @Column(name = "n_comment") String comment) {}
