package dev.typeframe.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;

/** javac must find one type for the frames of different records, which has to be finite. */
class CommonSupertypeTest {
  private static final int RECORDS = 10;

  /** Each is written for the record with the number {@code #}. */
  private static final List<String> VALUES =
      List.of(
          "f#",
          "R#Frame.SCHEMA",
          "f#.columns()",
          "f#.columns().where(f#.id.gt(0))",
          "f#.crossJoin(f#)",
          "f#.crossJoin(f#).crossJoin(f#).crossJoin(f#)",
          "f#.groupBy(f#.columns())");

  @Test
  @Timeout(value = 60, threadMode = ThreadMode.SEPARATE_THREAD)
  void framesViewsAndColumnsOfDifferentRecordsGoTogether() {
    String program =
        """
        %s
        class Together {
          void use(boolean flag, %s) {
            %s
            for (var frame : List.of(f0, f1)) {
              frame.limit(1).show();
            }
            List<AnyFrame> frames = List.of(f0, f1, f0.dynamic());
            var mixed = List.of(f0.columns(), f1.columns().where(f1.id.gt(0)), f2.id);
          }
        }
        """
            .formatted(
                each("@Schema record R#(long id, @Nullable String name#) {}", RECORDS, "\n"),
                each("R#Frame f#", RECORDS, ", "),
                VALUES.stream().map(CommonSupertypeTest::uses).collect(joining("\n")));

    assertThat(Sources.strictJavac().compile(Sources.source("shop.Together", program))).succeeded();
  }

  private static String uses(String value) {
    return """
    { var two = List.of(%s); }
    { var ten = List.of(%s); }
    { var named = Map.of(%s); }
    { var count = java.util.stream.Stream.of(%s).map(it -> it.toString()).count(); }
    { var either = flag ? %s; }
    """
        .formatted(
            each(value, 2, ", "),
            each(value, RECORDS, ", "),
            each("\"#\", " + value, RECORDS, ", "),
            each(value, 3, ", "),
            each(value, 2, " : "));
  }

  private static String each(String template, int count, String separator) {
    return IntStream.range(0, count)
        .mapToObj(number -> template.replace("#", String.valueOf(number)))
        .collect(joining(separator));
  }
}
