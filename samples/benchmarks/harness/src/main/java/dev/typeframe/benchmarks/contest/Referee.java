package dev.typeframe.benchmarks.contest;

import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.worker.Answers;
import dev.typeframe.benchmarks.worker.DuckDbEngine;
import dev.typeframe.benchmarks.worker.Engine;
import dev.typeframe.benchmarks.worker.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Holds answers to DuckDB's, which it keeps beside the data so as to compute each once. */
public final class Referee {
  private Referee() {}

  /** The first difference between the answer in a file and the right one. */
  public static Optional<String> difference(DataSet data, String query, long constant, Path answer)
      throws Exception {
    String sql = data.suite().sql(query, constant);
    Path expected = expected(data, query, constant);
    if (!Files.exists(expected)) {
      try (Engine duckDb = new DuckDbEngine()) {
        Query reference = duckDb.prepare(data, query, Set.of());
        Path draft = Files.createTempFile(data.home(), query, ".draft");
        Answers.write(reference, reference.collect(constant), draft);
        Files.move(draft, expected);
      }
    }
    return Answers.difference(sql, Files.readAllLines(expected), Files.readAllLines(answer));
  }

  /** Where the right answer is kept. Editing the query's text gives it a new place. */
  static Path expected(DataSet data, String query, long constant) throws IOException {
    return Files.createDirectories(data.home().resolve("answers"))
        .resolve("%s-%08x.tsv".formatted(query, data.suite().sql(query, constant).hashCode()));
  }
}
