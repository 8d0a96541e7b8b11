package dev.typeframe.expr;

/** The scope of keys and aggregates over rows of scope {@code S}. */
public final class Grouped<S> extends AnyGroup {
  private Grouped() {}
}
