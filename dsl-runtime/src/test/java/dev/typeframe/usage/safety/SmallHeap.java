package dev.typeframe.usage.safety;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;

/**
 * Runs one step on RocksDB in a JVM of its own, on input that is over ten times that JVM's heap.
 */
final class SmallHeap {
  static final int ROWS = 900_000;

  private static final int HEAP_MEGABYTES = 128;
  private static final int PADDING = 2_000;
  private static final long CACHE_BYTES = 6 << 20;

  private SmallHeap() {}

  /** Returns what the JVM printed, which includes the digest of the step's rows. */
  static String run(String step, long seed, Path folder) throws Exception {
    Path log = Files.createTempFile(folder, step, ".log");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + HEAP_MEGABYTES + "m",
                "-XX:MaxDirectMemorySize=512m",
                "-XX:+UseSerialGC",
                "-XX:NewRatio=6",
                "-XX:+ExitOnOutOfMemoryError",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeap.class.getName(),
                step,
                Long.toString(seed),
                folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertWithMessage("the JVM ends").that(process.waitFor(9, TimeUnit.MINUTES)).isTrue();
      assertWithMessage("%s", Files.readString(log)).that(process.exitValue()).isEqualTo(0);
      return Files.readString(log);
    } finally {
      process.destroyForcibly();
    }
  }

  @SuppressWarnings("try") // Flink's cluster declares that closing throws any exception.
  public static void main(String[] arguments) throws Exception {
    Events events = new Events(Long.parseLong(arguments[1]), ROWS, PADDING);
    Configuration settings =
        Setup.of(Setup.Backend.ROCKSDB, 1).configuration(Path.of(arguments[2]));
    settings.set(PipelineOptions.OBJECT_REUSE, true);
    // The padding compresses so well that a file's whole index would not stay in RocksDB's cache.
    settings.setString("state.backend.rocksdb.memory.partitioned-index-filters", "true");
    settings.setString("typeframe.task.memory", Long.toString(CACHE_BYTES));
    try (MiniCluster cluster = Clusters.start()) {
      System.out.println(new Run(cluster, List.of(arguments[0]), events, false, settings).finish());
      assertThat(CachePeaks.take()).isAtMost(CACHE_BYTES);
    }
  }
}
