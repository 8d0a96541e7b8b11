package dev.typeframe.usage.reading;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.DataFrame;
import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.usage.Sessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Writes files into a folder, and shows what is read. */
abstract class Reading {
  final FlinkSession flink = Sessions.local();
  @TempDir Path folder;

  Path write(String name, String content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }

  /** Returns all rows as text, such as "1|Ann|null". */
  static List<String> rows(DataFrame frame) {
    return frame.collect().stream()
        .map(row -> row.values().stream().map(String::valueOf).collect(joining("|")))
        .toList();
  }

  static String refusal(Runnable call) {
    return requireNonNull(assertThrows(PlanException.class, call::run).getMessage());
  }

  static String failure(DataFrame frame) {
    return requireNonNull(assertThrows(DataException.class, frame::collect).getMessage());
  }
}
