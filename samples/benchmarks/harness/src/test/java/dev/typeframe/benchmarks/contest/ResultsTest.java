package dev.typeframe.benchmarks.contest;

import static com.google.common.truth.Truth.assertThat;

import dev.typeframe.benchmarks.worker.Times;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsTest {
  @TempDir Path folder;

  @Test
  void comparesMediansWithTheFastestPeerOfEachQuery() throws IOException {
    record("a", "typeframe", 10, 90, 9);
    record("a", "flink", 20);
    record("a", "spark", 40);
    record("b", "typeframe", 10);
    record("b", "flink", 320);
    record("b", "spark", 80);

    assertThat(report())
        .contains(
            """
            | a | 10.0 (9.0–90.0) | 20.0 (20.0–20.0) | 40.0 (40.0–40.0) | 2.0x | 4.0x | 2.0x |
            | b | 10.0 (10.0–10.0) | 320 (320–320) | 80.0 (80.0–80.0) | 32.0x | 8.0x | 8.0x |
            """);
    assertThat(report()).containsMatch("Geometric mean .* 5.66x \\| 4.00?x \\|");
    assertThat(report()).contains("| Worst |  |  |  | 2.0x | 4.0x | 2.0x |");
  }

  @Test
  void queryWithNoFigureVoidsTheSummary() throws IOException {
    record("a", "typeframe", 10);
    for (String query : List.of("a", "b")) {
      record(query, "flink", 20);
      record(query, "spark", 40);
    }

    assertThat(report()).containsMatch("Geometric mean \\| none .* none \\| none \\| none \\|");
    assertThat(report()).contains("| Worst |  |  |  | none | none | none |");
  }

  /** Opens the journal anew each time, as a resumed run does. */
  private Journal journal() throws IOException {
    return new Journal(folder.resolve("journal.properties"));
  }

  private void record(String query, String contestant, double... millis) throws IOException {
    Times times = new Times(Arrays.stream(millis).boxed().toList());
    journal().put(query, Contestant.parse(contestant), new Figure(times, 100));
  }

  private String report() throws IOException {
    List<Contestant> contestants =
        Stream.of("typeframe", "flink", "spark").map(Contestant::parse).toList();
    return new Results("test", List.of("a", "b"), contestants, journal()).toMarkdown();
  }
}
