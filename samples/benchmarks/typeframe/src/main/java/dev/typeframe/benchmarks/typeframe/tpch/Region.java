package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Column;
import dev.typeframe.Schema;

/** A continent. */
@Schema
record Region(
    @Column(name = "r_regionkey") long regionKey,
    @Column(name = "r_name") String name,
    @Column(name = "r_comment") String comment) {}
