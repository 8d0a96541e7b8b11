package dev.typeframe.samples.transform;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class OrderJobTest {
  @Test
  @Timeout(120)
  void printsBothOutputs() throws Exception {
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      OrderJob.main(new String[0]);
    } finally {
      System.setOut(console);
    }

    assertThat(printed.toString(UTF_8).lines())
        .containsExactly(
            "Order 3 is 400 over",
            "Order 5 is 10 over",
            "Revenue[country=Norway, orders=3, total=1095]",
            "Revenue[country=Italy, orders=2, total=350]");
  }
}
