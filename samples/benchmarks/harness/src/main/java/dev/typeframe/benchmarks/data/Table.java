package dev.typeframe.benchmarks.data;

import java.util.List;
import java.util.stream.Stream;

/** A generated table. A large one is cut into several files. */
public record Table(String name, List<TableColumn> columns, boolean large, Generator generator) {
  /** Makes the same rows every time, however many parts they are cut into. */
  public interface Generator {
    /** The rows of one part, counted from zero. A cell's {@code toString} is its CSV field. */
    Stream<List<?>> rows(double scale, int part, int parts);
  }
}
