package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.Column;
import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import java.math.BigDecimal;

/** A product. */
@Schema
record Part(
    @Column(name = "p_partkey") long partKey,
    @Column(name = "p_name") String name,
    @Column(name = "p_mfgr") String manufacturer,
    @Column(name = "p_brand") String brand,
    @Column(name = "p_type") String type,
    @Column(name = "p_size") int size,
    @Column(name = "p_container") String container,
    @Column(name = "p_retailprice") @Decimal(precision = 15, scale = 2) BigDecimal retailPrice,
    @Column(name = "p_comment") String comment) {}
