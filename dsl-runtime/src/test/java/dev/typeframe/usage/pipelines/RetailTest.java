package dev.typeframe.usage.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.keys;
import static dev.typeframe.Functions.lit;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.usage.Sessions;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The best-selling category of each country, net of discounts and returns. */
class RetailTest {
  @Schema
  record Item(String sku, int quantity) {}

  @Schema
  record Basket(
      long id,
      long storeId,
      LocalDate day,
      @Decimal(precision = 3, scale = 2) @Nullable BigDecimal discount,
      List<Item> items) {}

  @Schema
  record Product(
      String sku, String category, @Decimal(precision = 8, scale = 2) BigDecimal price) {}

  @Schema
  record Store(long id, String country) {}

  @Schema
  record Refund(long basketId, String sku) {}

  @Schema
  record Best(
      String country,
      String category,
      @Decimal(precision = 14, scale = 2) BigDecimal net,
      long lines) {}

  @Test
  void findsTheBestCategories() {
    FlinkSession flink = Sessions.local();
    LocalDate march = LocalDate.of(2026, 3, 5);
    Basket resent = new Basket(1, 1, march, null, List.of(new Item("tea", 3), new Item("pot", 1)));
    BasketFrame baskets =
        flink.fromRecords(
            BasketFrame.SCHEMA,
            List.of(
                resent,
                resent,
                new Basket(2, 1, march, new BigDecimal("0.15"), List.of(new Item("tea", 1))),
                new Basket(3, 2, march, null, List.of(new Item("pot", 2), new Item("tea", 1))),
                new Basket(4, 2, march.minusYears(1), null, List.of(new Item("tea", 99)))));
    ProductFrame products =
        flink.fromRecords(
            ProductFrame.SCHEMA,
            List.of(
                new Product("tea", "food", new BigDecimal("4.50")),
                new Product("pot", "kitchen", new BigDecimal("20.00"))));
    StoreFrame stores =
        flink.fromRecords(StoreFrame.SCHEMA, List.of(new Store(1, "IE"), new Store(2, "PL")));
    RefundFrame refunds = flink.fromRecords(RefundFrame.SCHEMA, List.of(new Refund(1, "pot")));

    List<Best> best =
        baskets
            .filter(b -> b.day.year().eq(2026))
            .dropDuplicates(b -> b.id)
            .explodeNonEmpty(b -> b.items)
            .antiJoin(refunds, (b, item, r) -> r.basketId.eq(b.id).and(r.sku.eq(item.sku)))
            .join(products, (b, item, p) -> item.sku.eq(p.sku))
            .join(stores, (b, item, p, s) -> b.storeId.eq(s.id))
            .groupBy((b, item, p, s) -> keys(s.country, p.category))
            .agg(
                (key, b, item, p, s) -> {
                  var paid = item.quantity.times(p.price).times(lit(1).minus(b.discount.orElse(0)));
                  return BestFrame.row()
                      .country(key.first)
                      .category(key.second)
                      .net(paid.sum().round(2))
                      .lines(count());
                })
            .groupBy(r -> r.country)
            .topN(1, r -> r.net.desc())
            .sort(r -> r.net.desc())
            .collect();

    assertThat(best)
        .containsExactly(
            new Best("PL", "kitchen", new BigDecimal("40.00"), 1),
            new Best("IE", "food", new BigDecimal("17.33"), 2))
        .inOrder();
  }
}
