package dev.typeframe;

import dev.typeframe.internal.engine.Write;
import dev.typeframe.internal.frame.Relation;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;

/**
 * Where a frame's rows go: pass one to a frame's {@code write}, or to a statement set. Immutable.
 * Only Typeframe implements it.
 */
public interface Destination {
  /** Returns what {@link DataFrame#writeCsv(Path)} writes. */
  static Destination csv(Path path) {
    return csv(path, CsvWriteOptions.defaults());
  }

  /** Like {@link #csv(Path)}, with other options. */
  static Destination csv(Path path, CsvWriteOptions options) {
    return csv(path.toUri(), options);
  }

  /** Like {@link #csv(Path, CsvWriteOptions)}, on any of Flink's file systems. */
  static Destination csv(URI location, CsvWriteOptions options) {
    return options.at(location);
  }

  /** Returns what {@link DataFrame#writeJson(Path)} writes. */
  static Destination json(Path path) {
    return json(path, JsonWriteOptions.defaults());
  }

  /** Like {@link #json(Path)}, with other options. */
  static Destination json(Path path, JsonWriteOptions options) {
    return json(path.toUri(), options);
  }

  /** Like {@link #json(Path, JsonWriteOptions)}, on any of Flink's file systems. */
  static Destination json(URI location, JsonWriteOptions options) {
    return options.at(location);
  }

  /** Returns what {@link DataFrame#writeParquet(Path)} writes. */
  static Destination parquet(Path path) {
    return parquet(path, ParquetWriteOptions.defaults());
  }

  /** Like {@link #parquet(Path)}, with other options. */
  static Destination parquet(Path path, ParquetWriteOptions options) {
    return parquet(path.toUri(), options);
  }

  /** Like {@link #parquet(Path, ParquetWriteOptions)}, on any of Flink's file systems. */
  static Destination parquet(URI location, ParquetWriteOptions options) {
    return options.at(location);
  }

  /**
   * For Typeframe's own use: checks that the rows suit, and returns their write. Writes nothing.
   *
   * @param formats the patterns of date and time columns, by name
   */
  Write plan(Relation rows, Map<String, String> formats);
}
