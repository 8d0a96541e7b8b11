package dev.typeframe.benchmarks.typeframe.tpch;

import static dev.typeframe.Functions.lit;

import dev.typeframe.expr.DecimalExpr;

/** A formula that many queries share. The scope {@code S} lets it work before or after a join. */
final class Prices {
  private Prices() {}

  /** An item's price after its discount. */
  static <S> DecimalExpr<S> revenue(LineItemColumns<S> item) {
    return item.price.times(lit(1).minus(item.discount));
  }
}
