package dev.typeframe.benchmarks.worker;

import static java.util.stream.Collectors.joining;

import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.data.Format;
import dev.typeframe.benchmarks.data.Suite;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the harness asks of a worker, as one line of its input.
 *
 * @param repeat how long to go on running the query, each time with a new constant; zero runs it
 *     once
 * @param output where the worker writes the last answer, or the plan if {@code explain} is set
 */
public record Request(
    DataSet data,
    String query,
    Set<String> switches,
    Duration repeat,
    boolean explain,
    Path output) {

  public String toLine() {
    return Stream.of(
            data.root(),
            data.suite().name(),
            data.scale(),
            data.format().name(),
            query,
            String.join(" ", switches),
            repeat.toMillis(),
            explain,
            output)
        .map(Object::toString)
        .collect(joining("\t"));
  }

  static Request parse(String line) {
    String[] fields = line.split("\t", -1);
    return new Request(
        new DataSet(
            Path.of(fields[0]),
            Suite.valueOf(fields[1]),
            Double.parseDouble(fields[2]),
            Format.valueOf(fields[3])),
        fields[4],
        fields[5].isEmpty() ? Set.of() : Set.of(fields[5].split(" ", -1)),
        Duration.ofMillis(Long.parseLong(fields[6])),
        Boolean.parseBoolean(fields[7]),
        Path.of(fields[8]));
  }
}
