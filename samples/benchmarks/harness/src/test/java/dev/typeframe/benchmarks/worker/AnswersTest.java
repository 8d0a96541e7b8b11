package dev.typeframe.benchmarks.worker;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AnswersTest {
  private static final String SORTED = "SELECT a, b FROM t ORDER BY a";
  private static final String UNSORTED = "SELECT a, b FROM t";

  @Test
  void orderCountsOnlyIfTheQuerySorts() {
    List<String> expected = List.of("a\t1", "b\t2");
    List<String> found = List.of("b\t2", "a\t1");

    assertThat(Answers.difference(UNSORTED, expected, found)).isEmpty();
    assertThat(Answers.difference(SORTED, expected, found))
        .hasValue("in row 1, expected [a\t1] but found [b\t2]");
  }

  @Test
  void numbersMayDifferOnlyPastTheSixthPlace() {
    List<String> expected = List.of("0.33333333333\t5.6586554400E10");

    assertThat(Answers.difference(SORTED, expected, List.of("0.333333\t56586554400.00"))).isEmpty();
    assertThat(Answers.difference(SORTED, expected, List.of("0.333335\t56586554400"))).isPresent();
    assertThat(Answers.difference(SORTED, expected, List.of("0.333333\t56586554400.01")))
        .isPresent();
  }

  @Test
  void missingRowsColumnsAndValuesAreDifferences() {
    List<String> expected = List.of("a\t0");

    assertThat(Answers.difference(SORTED, expected, List.of()))
        .hasValue("expected 1 rows but found 0");
    assertThat(Answers.difference(SORTED, expected, List.of("a"))).isPresent();
    assertThat(Answers.difference(SORTED, expected, List.of("a\tnull"))).isPresent();
  }
}
