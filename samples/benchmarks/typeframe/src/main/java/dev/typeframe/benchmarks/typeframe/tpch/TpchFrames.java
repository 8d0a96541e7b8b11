package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.benchmarks.typeframe.input.FileFrames;

/** The eight tables. */
record TpchFrames(FileFrames files) {
  RegionFrame regions() {
    return files.read(RegionFrame.SCHEMA, "region");
  }

  NationFrame nations() {
    return files.read(NationFrame.SCHEMA, "nation");
  }

  SupplierFrame suppliers() {
    return files.read(SupplierFrame.SCHEMA, "supplier");
  }

  CustomerFrame customers() {
    return files.read(CustomerFrame.SCHEMA, "customer");
  }

  PartFrame parts() {
    return files.read(PartFrame.SCHEMA, "part");
  }

  PartSupplyFrame partSupplies() {
    return files.read(PartSupplyFrame.SCHEMA, "partsupp");
  }

  OrderFrame orders() {
    return files.read(OrderFrame.SCHEMA, "orders");
  }

  LineItemFrame lineItems() {
    return files.read(LineItemFrame.SCHEMA, "lineitem");
  }
}
