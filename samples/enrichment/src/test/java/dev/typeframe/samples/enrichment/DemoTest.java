package dev.typeframe.samples.enrichment;

import static com.google.common.truth.Truth.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@Tag("server")
@EnabledIfEnvironmentVariable(
    named = "TYPEFRAME_POSTGRES",
    matches = ".+",
    disabledReason = "it needs PostgreSQL; .ci/run runs it")
class DemoTest {
  @Test
  @Timeout(180)
  void showsTheTableThatTheManualShows() throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream console = System.out;
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      Demo.main(new String[0]);
    } finally {
      System.setOut(console);
    }

    String table = printed.toString(StandardCharsets.UTF_8);
    assertThat(table).contains("Portugal");
    assertThat(Files.readString(Path.of("../../docs/systems.md"))).contains(table);
  }
}
