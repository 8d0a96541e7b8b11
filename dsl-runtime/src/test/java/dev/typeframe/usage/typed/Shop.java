package dev.typeframe.usage.typed;

import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records and rows that the tests of operations share. */
final class Shop {
  @Schema
  record Sale(long id, long buyerId, int amount, @Nullable String coupon) {}

  @Schema
  record Place(String city, @Nullable Point point) {}

  @Schema
  record Point(int x, @Nullable Integer y) {}

  @Schema
  record Buyer(long id, String name, @Nullable Place home) {}

  @Schema
  record Tally(@Nullable String label, long number) {}

  static final Place OSLO = new Place("Oslo", new Point(1, null));
  static final Place ROME = new Place("Rome", null);

  static final Buyer ADA = new Buyer(1, "Ada", OSLO);
  static final Buyer BO = new Buyer(2, "Bo", null);
  static final Buyer CY = new Buyer(3, "Cy", ROME);

  static final Sale S1 = new Sale(10, 1, 30, "A");
  static final Sale S2 = new Sale(11, 1, 20, null);
  static final Sale S3 = new Sale(12, 2, 50, "A");
  static final Sale ORPHAN = new Sale(13, 9, 5, null);

  final FlinkSession flink;
  final SaleFrame sales;
  final BuyerFrame buyers;

  Shop(FlinkSession flink) {
    this.flink = flink;
    this.sales = flink.fromRecords(SaleFrame.SCHEMA, List.of(S1, S2, S3, ORPHAN));
    this.buyers = flink.fromRecords(BuyerFrame.SCHEMA, List.of(ADA, BO, CY));
  }

  /** Returns tallies as text such as "A=2", for short expectations. */
  static List<String> text(TallyFrame tallies) {
    return tallies.collect().stream().map(tally -> tally.label() + "=" + tally.number()).toList();
  }
}
