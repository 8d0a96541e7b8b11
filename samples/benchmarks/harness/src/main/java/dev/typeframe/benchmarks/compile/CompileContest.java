package dev.typeframe.benchmarks.compile;

import static java.util.Objects.requireNonNull;

import dev.typeframe.benchmarks.contest.Markdown;
import dev.typeframe.benchmarks.worker.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times whole runs of javac, each in a new JVM as in a clean build. */
public final class CompileContest {
  private final int rounds;

  public CompileContest(int rounds) {
    this.rounds = rounds;
  }

  /** Both processors on the same classes, in turn. */
  public String compare(int records, int width) throws IOException, InterruptedException {
    Map<Processor, Times> times = new EnumMap<>(Processor.class);
    for (int round = 0; round < rounds; round++) {
      for (Processor processor : Processor.values()) {
        double millis = compile(processor, records, width);
        times.put(processor, times.getOrDefault(processor, Times.NONE).plus(millis));
      }
    }
    Times typeframe = requireNonNull(times.get(Processor.TYPEFRAME));
    Times autoValue = requireNonNull(times.get(Processor.AUTO_VALUE));
    return Markdown.table(
        List.of(
            List.of("Records × components", "Typeframe, ms", "AutoValue, ms", "Time ratio"),
            List.of(
                records + " × " + width,
                Markdown.spread(typeframe),
                Markdown.spread(autoValue),
                Markdown.ratio(typeframe.median() / autoValue.median()))));
  }

  /** Typeframe's processor as the records, and then the components, double and double again. */
  public String scale(int records, int width) throws IOException, InterruptedException {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Records × components", "Typeframe, ms", "Size", "Time"));
    Times base = time(records, width);
    for (int[] factors : new int[][] {{1, 1}, {2, 1}, {4, 1}, {1, 2}, {1, 4}}) {
      int size = factors[0] * factors[1];
      Times times = size == 1 ? base : time(records * factors[0], width * factors[1]);
      rows.add(
          List.of(
              records * factors[0] + " × " + width * factors[1],
              Markdown.spread(times),
              size + "x",
              Markdown.ratio(times.median() / base.median())));
    }
    return Markdown.table(rows);
  }

  private Times time(int records, int width) throws IOException, InterruptedException {
    Times times = Times.NONE;
    for (int round = 0; round < rounds; round++) {
      times = times.plus(compile(Processor.TYPEFRAME, records, width));
    }
    return times;
  }

  private static double compile(Processor processor, int records, int width)
      throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("compile");
    try {
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "javac").toString());
      command.addAll(List.of("-cp", System.getProperty("java.class.path")));
      command.addAll(List.of("-processor", processor.className, "-d", folder.toString()));
      List<String> names = IntStream.range(0, records).mapToObj(i -> "Item" + i).toList();
      for (String name : names) {
        Path file = folder.resolve(name + ".java");
        command.add(Files.writeString(file, processor.source(name, width)).toString());
      }
      long start = System.nanoTime();
      int status = new ProcessBuilder(command).inheritIO().start().waitFor();
      double millis = Times.millisSince(start);
      Path classes = folder.resolve("model");
      if (status != 0
          || !names.stream()
              .map(processor::product)
              .map(classes::resolve)
              .allMatch(Files::exists)) {
        throw new IOException("javac with " + processor + " did not produce every class.");
      }
      System.out.printf("%d x %d %s: %.0f ms%n", records, width, processor, millis);
      return millis;
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
