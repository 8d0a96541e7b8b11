package dev.typeframe.benchmarks.data;

import static dev.typeframe.benchmarks.data.ColumnType.LONG;
import static dev.typeframe.benchmarks.data.ColumnType.TEXT;
import static dev.typeframe.benchmarks.data.TableColumn.required;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What a service might hold for one request: 1,000 sales and their 100 buyers, at any scale. */
public final class SmallTables {
  /** A threshold that nine in ten amounts pass, and nearly as many after a million increments. */
  public static final long FIRST_THRESHOLD = 100_000_000;

  private static final int BUYERS = 100;
  private static final List<String> COUNTRIES = List.of("BR", "DE", "FR", "IN", "JP", "KE", "US");

  private SmallTables() {}

  /** A row of the table {@code sales}. */
  public record SaleRow(long id, long buyer, long amount) {}

  /** A row of the table {@code buyers}. */
  public record BuyerRow(long id, String country) {}

  public static List<SaleRow> sales() {
    Random random = new Random(1);
    return LongStream.range(0, 1000)
        .mapToObj(id -> new SaleRow(id, random.nextInt(BUYERS), random.nextInt(1_000_000_000)))
        .toList();
  }

  public static List<BuyerRow> buyers() {
    return IntStream.range(0, BUYERS)
        .mapToObj(id -> new BuyerRow(id, COUNTRIES.get(id % COUNTRIES.size())))
        .toList();
  }

  static List<Table> all() {
    return List.of(
        new Table(
            "sales",
            List.of(required("id", LONG), required("buyer", LONG), required("amount", LONG)),
            false,
            (scale, part, parts) ->
                sales().stream().map(sale -> List.of(sale.id(), sale.buyer(), sale.amount()))),
        new Table(
            "buyers",
            List.of(required("id", LONG), required("country", TEXT)),
            false,
            (scale, part, parts) ->
                buyers().stream().map(buyer -> List.of(buyer.id(), buyer.country()))));
  }
}
