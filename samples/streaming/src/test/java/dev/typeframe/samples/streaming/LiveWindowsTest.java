package dev.typeframe.samples.streaming;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LiveWindowsTest {
  /** A JVM of its own shows that the program ends by itself. */
  @Test
  @Timeout(120)
  void printsEachWindowOnceAndEnds() throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                LiveWindows.class.getName())
            .redirectErrorStream(true)
            .start();

    List<String> printed =
        new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();

    assertThat(process.waitFor()).isEqualTo(0);
    assertThat(printed)
        .containsExactlyElementsIn(
            Files.readAllLines(Path.of("../../docs/time.md")).stream()
                .filter(line -> line.startsWith("Sales["))
                .toList());
  }
}
