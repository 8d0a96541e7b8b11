package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Column;
import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;

/** An order, whose contents are line items. */
@Schema
record Order(
    @Column(name = "o_orderkey") long orderKey,
    @Column(name = "o_custkey") long customerKey,
    @Column(name = "o_orderstatus") String status,
    @Column(name = "o_totalprice") @Decimal(precision = 15, scale = 2) BigDecimal totalPrice,
    @Column(name = "o_orderdate") LocalDate orderDate,
    @Column(name = "o_orderpriority") String priority,
    @Column(name = "o_clerk") String clerk,
    @Column(name = "o_shippriority") int shipPriority,
    @Column(name = "o_comment") String comment) {}
