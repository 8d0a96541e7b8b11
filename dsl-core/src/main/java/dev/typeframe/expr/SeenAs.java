package dev.typeframe.expr;

/**
 * Names the type that a {@link Key} has inside {@code agg}, always as {@code SeenAs<? super G>}.
 * Inference still finds {@code G}, but the search for a common supertype of two keys stops at the
 * lower bound. Each key's type is a key again, in a deeper scope, so that search would never end.
 */
@SuppressWarnings("UnusedTypeParameter") // Only the compiler reads it.
public final class SeenAs<G> {
  private SeenAs() {}
}
