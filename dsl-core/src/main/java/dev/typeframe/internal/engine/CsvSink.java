package dev.typeframe.internal.engine;

import java.nio.file.Path;
import java.util.Map;

/**
 * Where and how a plan's rows are written as CSV.
 *
 * @param formats the patterns of date and time columns, by name
 */
public record CsvSink(
    Path path, Existing existing, boolean guardsFormulas, Map<String, String> formats) {
  /** What happens if the path holds data already. */
  public enum Existing {
    REFUSE,
    REPLACE,
    KEEP
  }
}
