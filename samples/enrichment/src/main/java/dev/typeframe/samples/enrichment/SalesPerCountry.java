package dev.typeframe.samples.enrichment;

import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.proctime;

import dev.typeframe.Decimal;
import dev.typeframe.EventTime;
import dev.typeframe.Job;
import dev.typeframe.Late;
import dev.typeframe.PrimaryKey;
import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.connector.Database;
import dev.typeframe.flink.connector.KafkaCluster;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;

/** Reads orders from Kafka, looks their customers up, and keeps each minute's sales in a table. */
final class SalesPerCountry {
  @Schema
  record Order(
      long customerId,
      @Decimal(precision = 9, scale = 2) BigDecimal amount,
      @EventTime(delay = "5s", late = Late.FAIL) Instant placedAt) {}

  @Schema
  record Customer(@PrimaryKey long id, String country) {}

  @Schema
  record Sale(
      String country,
      @Decimal(precision = 9, scale = 2) BigDecimal amount,
      @EventTime(delay = "5s", late = Late.FAIL) Instant placedAt) {}

  @Schema
  record Sales(
      @PrimaryKey Instant minute,
      @PrimaryKey String country,
      long orders,
      @Decimal(precision = 12, scale = 2) BigDecimal total) {}

  private SalesPerCountry() {}

  static Job start(FlinkSession flink, String brokers, String url) {
    KafkaCluster kafka = KafkaCluster.at(brokers);
    Database shop = Database.at(url);

    OrderFrame orders = flink.readKafka(OrderFrame.SCHEMA, kafka.input("orders"));
    CustomerFrame customers = flink.readJdbc(CustomerFrame.SCHEMA, shop.table("customers"));

    return orders
        .leftJoinAsOf(customers, o -> proctime(), (o, c) -> o.customerId.eq(c.id))
        .select(
            (o, c) ->
                SaleFrame.row()
                    .country(c.country.orElse("unknown"))
                    .amount(o.amount)
                    .placedAt(o.placedAt))
        .tumble(s -> s.placedAt, Duration.ofMinutes(1))
        .groupBy(s -> s.country)
        .agg(
            (window, country, s) ->
                SalesFrame.row()
                    .minute(window.start)
                    .country(country)
                    .orders(count())
                    .total(s.amount.sum()))
        .write(shop.table("sales").withUpserts());
  }
}
