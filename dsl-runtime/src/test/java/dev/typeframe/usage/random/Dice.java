package dev.typeframe.usage.random;

import java.util.ArrayList;
import java.util.List;

/** Seeded choices. */
final class Dice {
  private final java.util.SplittableRandom random;

  Dice(long seed) {
    this.random = new java.util.SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  int between(int low, int high) {
    return random.nextInt(low, high + 1);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Returns up to {@code most} of the choices, in any order. */
  <T> List<T> some(List<T> choices, int most) {
    List<T> rest = new ArrayList<>(choices);
    List<T> chosen = new ArrayList<>();
    for (int left = Math.min(between(1, most), rest.size()); left > 0; left--) {
      chosen.add(rest.remove(below(rest.size())));
    }
    return chosen;
  }
}
