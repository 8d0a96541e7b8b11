package dev.typeframe.samples.quickstart;

import static dev.typeframe.Functions.count;

import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.PrimaryKey;
import dev.typeframe.Schema;
import dev.typeframe.error.TypeframeException;
import dev.typeframe.flink.FlinkSession;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Prints the countries that spend most on large orders. */
public final class Quickstart {
  @Schema
  record Order(
      long id,
      long customerId,
      long amount,
      @Nullable String coupon,
      @EventTime(delay = "5s", late = Late.DROP) Instant placedAt) {}

  @Schema
  record Customer(@PrimaryKey long id, String country) {}

  @Schema
  record Revenue(String country, long total, long orders) {}

  private Quickstart() {}

  /** Takes the folder that holds orders.csv and customers.csv; by default the sample's own. */
  public static void main(String[] args) {
    Path folder = Path.of(args.length > 0 ? args[0] : "samples/quickstart/data");
    try (FlinkSession flink = FlinkSession.local()) {
      topCountries(flink, folder).show();
    } catch (TypeframeException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  static RevenueFrame topCountries(FlinkSession flink, Path folder) {
    OrderFrame orders = flink.readCsv(OrderFrame.SCHEMA, folder.resolve("orders.csv"));
    CustomerFrame customers = flink.readCsv(CustomerFrame.SCHEMA, folder.resolve("customers.csv"));

    return orders
        .filter(orders.amount.gt(100))
        .join(customers, (o, c) -> o.customerId.eq(c.id))
        .groupBy((o, c) -> c.country)
        .agg(
            (country, o, c) ->
                RevenueFrame.row().country(country).total(o.amount.sum()).orders(count()))
        .sort(r -> r.total.desc())
        .limit(10);
  }
}
