package dev.typeframe.benchmarks.streams;

/** The user function of Nexmark's q14. */
public final class Letters {
  private Letters() {}

  public static long countC(String text) {
    long count = 0;
    for (int i = 0; i < text.length(); i++) {
      count += text.charAt(i) == 'c' ? 1 : 0;
    }
    return count;
  }
}
