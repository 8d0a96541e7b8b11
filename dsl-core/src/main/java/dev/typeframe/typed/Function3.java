package dev.typeframe.typed;

/** A lambda of three arguments. */
@FunctionalInterface
public interface Function3<A, B, C, X> {
  /** Runs the lambda. */
  X apply(A a, B b, C c);
}
