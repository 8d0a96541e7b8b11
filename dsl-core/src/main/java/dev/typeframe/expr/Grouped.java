package dev.typeframe.expr;

/** The scope of keys and aggregates over rows of scope {@code S}. */
@SuppressWarnings("UnusedTypeParameter") // Only the compiler reads it, to keep frames apart.
public final class Grouped<S> extends AnyGroup {
  private Grouped() {}
}
