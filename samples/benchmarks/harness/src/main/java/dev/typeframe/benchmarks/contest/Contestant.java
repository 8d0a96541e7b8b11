package dev.typeframe.benchmarks.contest;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** An engine with some switches on, written as in {@code flink+fusion+reorder}. */
record Contestant(EngineKind engine, Set<String> switches) {
  static Contestant parse(String text) {
    List<String> words = List.of(text.split("\\+", -1));
    List<EngineKind> engines = List.of(EngineKind.values());
    EngineKind engine =
        engines.stream()
            .filter(kind -> kind.toString().equals(words.get(0)))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "No engine '" + words.get(0) + "'; choose from " + engines + "."));
    Set<String> switches = new TreeSet<>(words.subList(1, words.size()));
    if (!engine.switches().containsAll(switches)) {
      throw new IllegalArgumentException(
          "'%s' has an unknown switch; choose from %s.".formatted(text, engine.switches()));
    }
    return new Contestant(engine, switches);
  }

  @Override
  public String toString() {
    return engine + switches.stream().map(name -> "+" + name).collect(joining());
  }
}
