package dev.typeframe.usage.udf;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Arrow needs {@code --add-opens}, which the other tests must do without. */
@Timeout(120)
final class ArrowTest {
  @Test
  void theChecksPassInAJvmOfTheirOwn(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path log = folder.resolve("log");
    Process checks =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                ArrowChecks.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      int status = checks.waitFor();
      assertWithMessage(Files.readString(log)).that(status).isEqualTo(0);
    } finally {
      checks.destroy();
    }
  }
}
