package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Column;
import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;

/** What one supplier offers of one part. */
@Schema
record PartSupply(
    @Column(name = "ps_partkey") long partKey,
    @Column(name = "ps_suppkey") long supplierKey,
    @Column(name = "ps_availqty") int available,
    @Column(name = "ps_supplycost") @Decimal(precision = 15, scale = 2) BigDecimal cost,
    @Column(name = "ps_comment") String comment) {}
