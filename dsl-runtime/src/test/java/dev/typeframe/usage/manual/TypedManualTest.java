package dev.typeframe.usage.manual;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.keys;

import dev.typeframe.Column;
import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.PrimaryKey;
import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.usage.Sessions;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The examples of docs/schemas.md and docs/typed.md. */
class TypedManualTest {
  /**
   * A purchase from the web shop.
   *
   * @param amount What was paid, in cents.
   */
  @Schema
  record Order(
      @PrimaryKey long id,
      @Column(name = "buyer") long customerId,
      long amount,
      @Nullable String coupon,
      List<String> tags,
      @EventTime(delay = "5s", late = Late.DROP) Instant placedAt) {}

  @Schema
  record Address(String city, String country) {}

  @Schema
  record Customer(long id, String name, @Nullable Address address) {}

  @Schema
  record Revenue(String label, long total, long orders) {}

  @Schema
  record Payment(long id, long amount) {}

  private final FlinkSession flink = Sessions.local();
  private final OrderFrame orders =
      flink.fromRecords(
          OrderFrame.SCHEMA,
          List.of(
              new Order(1, 7, 500, "SPRING", List.of("gift", "rush"), Instant.EPOCH),
              new Order(2, 7, 80, null, List.of("gift"), Instant.EPOCH.plusSeconds(60)),
              new Order(3, 8, 300, null, List.of(), Instant.EPOCH.plusSeconds(90))));
  private final CustomerFrame customers =
      flink.fromRecords(
          CustomerFrame.SCHEMA,
          List.of(
              new Customer(7, "Ines", new Address("Porto", "PT")), new Customer(8, "Olu", null)));

  @Test
  void filtersAndSorts() {
    OrderFrame large =
        orders
            .filter(orders.amount.gt(100))
            .filter(o -> o.coupon.isNull())
            .sort(o -> o.amount.desc(), o -> o.id);

    assertThat(large.toBatch().column(large.id)).containsExactly(3L);
  }

  @Test
  void selects() {
    RevenueFrame each =
        orders.select(
            o -> RevenueFrame.row().label(o.coupon.orElse("none")).total(o.amount).orders(1));
    OrderFrame halved = orders.select(o -> o.withAmount(o.amount.quotient(2)).withoutCoupon());
    PaymentFrame payments = orders.as(PaymentFrame.SCHEMA);

    assertThat(each.collect()).contains(new Revenue("none", 80, 1));
    assertThat(halved.toBatch().column(halved.amount)).containsExactly(250L, 40L, 150L);
    assertThat(payments.collect()).contains(new Payment(1, 500));
  }

  @Test
  void seesViewsSideBySide() {
    RevenueFrame byTag =
        orders
            .leftJoin(customers, (o, c) -> o.customerId.eq(c.id))
            .explodeNonEmpty((o, c) -> o.tags)
            .withColumn((o, c, tag) -> c.address.country.orElse("?").concat("/").concat(tag))
            .groupBy((o, c, tag, label) -> label)
            .agg(
                (key, o, c, tag, label) ->
                    RevenueFrame.row().label(key).total(o.amount.sum()).orders(count()));
    CustomerFrame bigSpenders =
        orders
            .join(customers, (o, c) -> o.customerId.eq(c.id))
            .filter((o, c) -> o.amount.gt(400))
            .select((o, c) -> c);

    assertThat(byTag.collect())
        .containsExactly(new Revenue("PT/gift", 580, 2), new Revenue("PT/rush", 500, 1));
    assertThat(bigSpenders.toBatch().column(bigSpenders.name)).containsExactly("Ines");
  }

  @Test
  void groups() {
    RevenueFrame byCoupon =
        orders
            .groupBy(o -> keys(o.customerId, o.coupon.orElse("none")))
            .agg(
                (key, o) ->
                    RevenueFrame.row().label(key.second).total(o.amount.sum()).orders(count()));
    RevenueFrame overall =
        orders.agg(
            o -> RevenueFrame.row().label("all").total(o.amount.sum().orElse(0)).orders(count()));
    OrderFrame latest = orders.groupBy(o -> o.customerId).topN(1, o -> o.placedAt.desc());

    assertThat(byCoupon.toBatch().column(byCoupon.total)).containsExactly(500L, 80L, 300L);
    assertThat(overall.collect()).containsExactly(new Revenue("all", 880, 3));
    assertThat(latest.toBatch().column(latest.id)).containsExactly(2L, 3L);
  }

  @Test
  void readsNestedRecords() {
    AddressFrame addresses =
        customers.filter(c -> c.address.city.eq("Porto")).select(c -> c.address.orFail());

    assertThat(addresses.collect()).containsExactly(new Address("Porto", "PT"));
  }

  @Test
  void crossesTiers() {
    PaymentFrame chosen = orders.dynamic().filter(col("buyer").eq(8)).as(PaymentFrame.SCHEMA);

    assertThat(chosen.collect()).containsExactly(new Payment(3, 300));
  }
}
