package dev.typeframe.samples.enrichment;

import static java.util.Objects.requireNonNull;

import dev.typeframe.DataFrame;
import dev.typeframe.Job;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.connector.Database;
import dev.typeframe.flink.connector.KafkaCluster;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;

/**
 * Starts a broker and the job, sends it three minutes of orders, and shows the table that it keeps.
 */
public final class Demo {
  private static final Instant OPENING = Instant.parse("2026-01-01T09:00:00Z");
  private static final int ROWS_OF_SALES = 9;

  private Demo() {}

  /** Takes no arguments. The variable TYPEFRAME_POSTGRES holds the address of an empty database. */
  public static void main(String[] args) throws Exception {
    String url =
        requireNonNull(
            System.getenv("TYPEFRAME_POSTGRES"), "Start the sample through tools/with-postgres.");
    createTables(url);
    try (LocalKafka kafka = new LocalKafka();
        FlinkSession flink = FlinkSession.local()) {
      kafka.createTopic("orders", 2);
      Job job = SalesPerCountry.start(flink, kafka.address(), url);
      // The orders after the third minute close its windows.
      orders(flink, 200)
          .write(KafkaCluster.at(kafka.address()).output("orders").withTextKey("customerId"));

      DataFrame sales = flink.readJdbc(Database.at(url).table("sales"));
      while (sales.collect().size() < ROWS_OF_SALES) {
        job.await(Duration.ofMillis(200));
      }
      sales.sort("minute", "country").show();
      job.cancel();
    }
  }

  private static void createTables(String url) throws IOException, SQLException {
    try (InputStream script = requireNonNull(Demo.class.getResourceAsStream("shop.sql"));
        Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(new String(script.readAllBytes(), StandardCharsets.UTF_8));
    }
  }

  /** Returns an order for each second. The table does not have the fourth customer. */
  private static OrderFrame orders(FlinkSession flink, int seconds) {
    return flink.fromRecords(
        OrderFrame.SCHEMA,
        IntStream.range(0, seconds)
            .mapToObj(
                second ->
                    new SalesPerCountry.Order(
                        1 + second % 4,
                        BigDecimal.valueOf(995 + second * 10L, 2),
                        OPENING.plusSeconds(second)))
            .toList());
  }
}
