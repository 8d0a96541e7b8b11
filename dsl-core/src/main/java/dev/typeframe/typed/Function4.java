package dev.typeframe.typed;

/** A lambda of four arguments. */
@FunctionalInterface
public interface Function4<A, B, C, D, X> {
  /** Runs the lambda. */
  X apply(A a, B b, C c, D d);
}
