package dev.typeframe.usage.systems;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.Job;
import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.error.TypeframeException;
import dev.typeframe.types.Row;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** What the tests of outside systems have in common. */
final class Checks {
  private Checks() {}

  /** Waits for a running job's effect. The test's timeout ends the wait. */
  static void awaitValue(Job job, Object expected, Callable<?> actual) throws Exception {
    for (Object seen = actual.call(); !expected.equals(seen); seen = actual.call()) {
      try {
        assertThat(job.await(Duration.ofMillis(30))).isFalse();
      } catch (RuntimeException e) {
        throw new AssertionError("Expected " + expected + ", but saw " + seen, e);
      }
    }
  }

  static String refusal(Executable work) {
    return assertThrows(PlanException.class, work).getMessage();
  }

  static String dataFault(Executable work) {
    return assertThrows(DataException.class, work).getMessage();
  }

  /** Returns all that a log would show of a failure. */
  static String trace(Executable work) {
    StringWriter trace = new StringWriter();
    assertThrows(TypeframeException.class, work).printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }

  /** Returns each row's values as text, such as "[1, a]". */
  static List<String> texts(List<Row> rows) {
    return rows.stream()
        .map(row -> IntStream.range(0, row.size()).mapToObj(row::get).toList().toString())
        .toList();
  }

  static <T> List<T> next(Iterator<T> rows, int count) {
    return Stream.generate(rows::next).limit(count).toList();
  }
}
