package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Column;
import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;

/** A firm that sells parts. */
@Schema
record Supplier(
    @Column(name = "s_suppkey") long supplierKey,
    @Column(name = "s_name") String name,
    @Column(name = "s_address") String address,
    @Column(name = "s_nationkey") long nationKey,
    @Column(name = "s_phone") String phone,
    @Column(name = "s_acctbal") @Decimal(precision = 15, scale = 2) BigDecimal balance,
    @Column(name = "s_comment") String comment) {}
