package dev.typeframe.typed;

/** A lambda of five arguments. */
@FunctionalInterface
public interface Function5<A, B, C, D, E, X> {
  /** Runs the lambda. */
  X apply(A a, B b, C c, D d, E e);
}
