package dev.typeframe.benchmarks.worker;

import java.util.List;
import java.util.stream.Stream;

/** Repeated timings of one thing, in milliseconds. */
public record Times(List<Double> millis) {
  public static final Times NONE = new Times(List.of());

  public static double millisSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e6;
  }

  public Times plus(double another) {
    return new Times(Stream.concat(millis.stream(), Stream.of(another)).toList());
  }

  public double median() {
    List<Double> sorted = millis.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
