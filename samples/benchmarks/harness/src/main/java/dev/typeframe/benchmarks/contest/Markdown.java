package dev.typeframe.benchmarks.contest;

import dev.typeframe.benchmarks.worker.Times;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The pieces of a report. */
public final class Markdown {
  private Markdown() {}

  /** A table whose first row is its header. Every column but the first is aligned right. */
  public static String table(List<List<String>> rows) {
    List<String> lines = new ArrayList<>();
    rows.forEach(row -> lines.add("| " + String.join(" | ", row) + " |"));
    lines.add(1, "|---" + "|---:".repeat(rows.get(0).size() - 1) + "|");
    return String.join("\n", lines) + "\n";
  }

  /** The median, then the least and the most. */
  public static String spread(Times times) {
    return "%s (%s–%s)"
        .formatted(
            number(times.median()),
            number(Collections.min(times.millis())),
            number(Collections.max(times.millis())));
  }

  public static String ratio(double ratio) {
    return number(ratio) + "x";
  }

  /** Three significant digits, which is more than a timing holds. */
  static String number(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
  }
}
