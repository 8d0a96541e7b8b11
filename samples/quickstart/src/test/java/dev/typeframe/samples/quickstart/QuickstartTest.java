package dev.typeframe.samples.quickstart;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickstartTest {
  /** A JVM of its own shows all that a user would see, and that the program ends by itself. */
  private static Process run(Path folder) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Quickstart.class.getName(),
            folder.toString())
        .redirectErrorStream(true)
        .start();
  }

  private static List<String> output(Process process) throws IOException {
    return new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();
  }

  @Test
  void printsOnlyTheTableThatTheManualShows() throws Exception {
    Process process = run(Path.of("data"));

    String printed = String.join("\n", output(process));

    assertThat(process.waitFor()).isEqualTo(0);
    assertThat(printed).containsMatch("DE\\W+3068\\W+6\\W+NL\\W+2237\\W+5\\W");
    assertThat(Files.readString(Path.of("../../docs/getting-started.md")))
        .contains("```text\n" + printed + "\n```");
  }

  @Test
  void saysWhichFileIsMissing(@TempDir Path empty) throws Exception {
    Process process = run(empty);

    List<String> printed = output(process);

    assertThat(process.waitFor()).isEqualTo(1);
    assertThat(printed).hasSize(1);
    assertThat(printed.get(0)).contains("orders.csv");
  }
}
