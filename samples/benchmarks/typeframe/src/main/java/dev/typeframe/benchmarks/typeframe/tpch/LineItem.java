package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Column;
import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;

/** One part from one supplier in an order. */
@Schema
record LineItem(
    @Column(name = "l_orderkey") long orderKey,
    @Column(name = "l_partkey") long partKey,
    @Column(name = "l_suppkey") long supplierKey,
    @Column(name = "l_linenumber") int lineNumber,
    @Column(name = "l_quantity") @Decimal(precision = 15, scale = 2) BigDecimal quantity,
    @Column(name = "l_extendedprice") @Decimal(precision = 15, scale = 2) BigDecimal price,
    @Column(name = "l_discount") @Decimal(precision = 15, scale = 2) BigDecimal discount,
    @Column(name = "l_tax") @Decimal(precision = 15, scale = 2) BigDecimal tax,
    @Column(name = "l_returnflag") String returnFlag,
    @Column(name = "l_linestatus") String status,
    @Column(name = "l_shipdate") LocalDate shipDate,
    @Column(name = "l_commitdate") LocalDate commitDate,
    @Column(name = "l_receiptdate") LocalDate receiptDate,
    @Column(name = "l_shipinstruct") String instructions,
    @Column(name = "l_shipmode") String shipMode,
    @Column(name = "l_comment") String comment) {}
