package dev.typeframe.benchmarks.data;

import java.math.BigDecimal;
import java.nio.file.Path;

/** A suite's tables at one scale and in one format, kept in a folder under {@code root}. */
public record DataSet(Path root, Suite suite, double scale, Format format) {
  /** Such as {@code tpch-0.1}. */
  public String name() {
    return suite + "-" + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
  }

  /** Holds every format of this data, and what is derived from it. */
  public Path home() {
    return root.resolve(name());
  }

  /** Holds the files of one table, and nothing else. */
  public Path folder(String table) {
    return home().resolve(format.toString()).resolve(table);
  }

  public DataSet at(double otherScale) {
    return new DataSet(root, suite, otherScale, format);
  }

  public DataSet as(Format otherFormat) {
    return new DataSet(root, suite, scale, otherFormat);
  }
}
