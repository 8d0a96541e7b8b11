package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Column;
import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;

/** Someone who places orders. */
@Schema
record Customer(
    @Column(name = "c_custkey") long customerKey,
    @Column(name = "c_name") String name,
    @Column(name = "c_address") String address,
    @Column(name = "c_nationkey") long nationKey,
    @Column(name = "c_phone") String phone,
    @Column(name = "c_acctbal") @Decimal(precision = 15, scale = 2) BigDecimal balance,
    @Column(name = "c_mktsegment") String segment,
    @Column(name = "c_comment") String comment) {}
