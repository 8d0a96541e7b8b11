package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.keys;

import dev.typeframe.Schema;

/** How many suppliers without complaints offer each kind of part. */
final class Q16PartSuppliers {
  @Schema
  record SupplierCount(String brand, String type, int size, long suppliers) {}

  private Q16PartSuppliers() {}

  static SupplierCountFrame of(TpchFrames tpch) {
    PartFrame parts =
        tpch.parts()
            .filter(p -> p.brand.ne("Brand#45").and(p.type.startsWith("MEDIUM POLISHED").not()))
            .filter(p -> p.size.in(49, 14, 23, 45, 19, 3, 36, 9));
    SupplierFrame complainedOf =
        tpch.suppliers().filter(s -> s.comment.like("%Customer%Complaints%"));
    return tpch.partSupplies()
        .join(parts, (ps, p) -> ps.partKey.eq(p.partKey))
        .antiJoin(complainedOf, (ps, p, s) -> ps.supplierKey.eq(s.supplierKey))
        .groupBy((ps, p) -> keys(p.brand, p.type, p.size))
        .agg(
            (key, ps, p) ->
                SupplierCountFrame.row()
                    .brand(key.first)
                    .type(key.second)
                    .size(key.third)
                    .suppliers(ps.supplierKey.countDistinct()))
        .sort(c -> c.suppliers.desc(), c -> c.brand, c -> c.type, c -> c.size);
  }
}
