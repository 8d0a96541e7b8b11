package dev.typeframe.samples.embeddings;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ClassifyTicketsTest {
  @Test
  @Timeout(120)
  void printsWhatTheManualShows() throws IOException {
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      ClassifyTickets.main(new String[0]);
    } finally {
      System.setOut(console);
    }

    assertThat(printed.toString(UTF_8).lines().toList())
        .containsExactlyElementsIn(
            Files.readAllLines(Path.of("../../docs/models.md")).stream()
                .filter(line -> line.matches("(account|billing|delivery): .*"))
                .toList())
        .inOrder();
  }
}
