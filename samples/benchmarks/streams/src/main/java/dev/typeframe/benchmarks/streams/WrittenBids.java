package dev.typeframe.benchmarks.streams;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Reads back the CSV files of bids that a job has committed. */
final class WrittenBids {
  private static final int NUMBERS = 3;

  private WrittenBids() {}

  /** Covers each bid's numbers and last column. The engines spell times differently. */
  static Digest digest(Path folder) throws IOException {
    Digest digest = Digest.EMPTY;
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(WrittenBids::isCommitted).toList()) {
        try (Stream<String> lines = Files.lines(file)) {
          digest =
              lines
                  .filter(line -> !line.startsWith("auction"))
                  .map(WrittenBids::digest)
                  .reduce(digest, Digest::plus);
        }
      }
    }
    return digest;
  }

  private static Digest digest(String line) {
    String[] fields = line.replace("\"", "").split(",", -1);
    long hash = fields[fields.length - 1].hashCode();
    for (int i = 0; i < NUMBERS; i++) {
      hash = Digest.mix(hash, Long.parseLong(fields[i]));
    }
    return new Digest(1, hash);
  }

  private static boolean isCommitted(Path path) {
    return Files.isRegularFile(path) && path.getFileName().toString().startsWith("part-");
  }
}
