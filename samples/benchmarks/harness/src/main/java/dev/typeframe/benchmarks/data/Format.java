package dev.typeframe.benchmarks.data;

import java.util.Locale;

/** How a data set is stored. */
public enum Format {
  CSV,
  JSON,
  PARQUET;

  /**
   * The name of an empty first column in every CSV file. Flink's CSV format cannot skip a header,
   * but it can skip a comment, and this name makes the header one.
   */
  public static final String CSV_MARKER = "#";

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
