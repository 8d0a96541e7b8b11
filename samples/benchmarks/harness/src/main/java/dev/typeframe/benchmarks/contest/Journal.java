package dev.typeframe.benchmarks.contest;

import static java.util.stream.Collectors.joining;

import dev.typeframe.benchmarks.worker.Times;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** The latest figure of each query and contestant, saved as it is taken. */
final class Journal {
  private final Path file;
  private final Properties entries = new Properties();

  Journal(Path file) throws IOException {
    this.file = file;
    Files.createDirectories(file.getParent());
    if (Files.exists(file)) {
      try (Reader in = Files.newBufferedReader(file)) {
        entries.load(in);
      }
    }
  }

  Figure get(String query, Contestant contestant) {
    String[] words = entries.getProperty(query + "/" + contestant, "0").split(" ", -1);
    List<Double> millis = Stream.of(words).skip(1).map(Double::valueOf).toList();
    return new Figure(new Times(millis), Long.parseLong(words[0]));
  }

  void put(String query, Contestant contestant, Figure figure) throws IOException {
    String millis = figure.times().millis().stream().map(time -> " " + time).collect(joining());
    entries.setProperty(query + "/" + contestant, figure.peakMegabytes() + millis);
    try (Writer out = Files.newBufferedWriter(file)) {
      entries.store(out, "query/engine = peak MB, then the milliseconds of each round");
    }
  }
}
