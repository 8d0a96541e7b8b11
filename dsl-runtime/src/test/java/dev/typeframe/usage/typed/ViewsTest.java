package dev.typeframe.usage.typed;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.lit;
import static dev.typeframe.Functions.zip;
import static dev.typeframe.usage.typed.Shop.ADA;
import static dev.typeframe.usage.typed.Shop.BO;
import static dev.typeframe.usage.typed.Shop.CY;
import static dev.typeframe.usage.typed.Shop.ORPHAN;
import static dev.typeframe.usage.typed.Shop.OSLO;
import static dev.typeframe.usage.typed.Shop.ROME;
import static dev.typeframe.usage.typed.Shop.S1;
import static dev.typeframe.usage.typed.Shop.S2;
import static dev.typeframe.usage.typed.Shop.S3;
import static dev.typeframe.usage.typed.Shop.text;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.Schema;
import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.usage.Sessions;
import dev.typeframe.usage.typed.Shop.Buyer;
import dev.typeframe.usage.typed.Shop.Place;
import dev.typeframe.usage.typed.Shop.Point;
import dev.typeframe.usage.typed.Shop.Sale;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Joins, computed columns, explosions and nested records. */
class ViewsTest {
  @Schema
  record Receipt(String name, long amount) {}

  @Schema
  record Vague(@Nullable String word) {}

  @Schema
  record Match(Sale sale, @Nullable Buyer buyer) {}

  @Schema
  record Trip(int id, List<Place> stops, @Nullable List<Integer> nights, Map<String, Point> pins) {}

  private final Shop shop = new Shop(Sessions.local());
  private final SaleFrame sales = shop.sales;
  private final BuyerFrame buyers = shop.buyers;
  private final TripFrame trips =
      shop.flink.fromRecords(
          TripFrame.SCHEMA,
          List.of(
              new Trip(1, List.of(OSLO, ROME), List.of(2, 3), Map.of("start", new Point(4, 5))),
              new Trip(2, List.of(), null, Map.of())));

  @Test
  void eachKindOfJoinKeepsItsRows() {
    assertThat(
            text(
                sales
                    .join(buyers, (s, b) -> s.buyerId.eq(b.id))
                    .select((s, b) -> TallyFrame.row().label(b.name).number(s.id))))
        .containsExactly("Ada=10", "Ada=11", "Bo=12");
    assertThat(
            text(
                sales
                    .leftJoin(buyers, (s, b) -> s.buyerId.eq(b.id))
                    .select((s, b) -> TallyFrame.row().label(b.name).number(s.id))))
        .containsExactly("Ada=10", "Ada=11", "Bo=12", "null=13");
    assertThat(
            text(
                sales
                    .rightJoin(buyers, (s, b) -> s.buyerId.eq(b.id))
                    .select((s, b) -> TallyFrame.row().label(b.name).number(s.id.orElse(0)))))
        .containsExactly("Ada=10", "Ada=11", "Bo=12", "Cy=0");
    assertThat(
            text(
                sales
                    .fullJoin(buyers, (s, b) -> s.buyerId.eq(b.id))
                    .select((s, b) -> TallyFrame.row().label(b.name).number(s.id.orElse(0)))))
        .containsExactly("Ada=10", "Ada=11", "Bo=12", "Cy=0", "null=13");
    assertThat(
            text(
                sales
                    .crossJoin(buyers)
                    .agg((s, b) -> TallyFrame.row().label(b.name.max()).number(count()))))
        .containsExactly("Cy=12");
    assertThat(buyers.semiJoin(sales, (b, s) -> b.id.eq(s.buyerId)).collect())
        .containsExactly(ADA, BO);
    assertThat(sales.antiJoin(sales, (s, other) -> s.coupon.eq(other.coupon)).collect())
        .containsExactly(S2, ORPHAN);
  }

  @Test
  void fourViewsOfOneFrameNeedNoAliases() {
    var chains =
        sales
            .join(sales, (a, b) -> b.id.eq(a.id.plus(1)))
            .join(sales, (a, b, c) -> c.id.eq(b.id.plus(1)))
            .leftJoin(sales, (a, b, c, d) -> d.id.eq(c.id.plus(1)));

    assertThat(chains.dynamic().columns()).containsAtLeast("sale.id", "sale2.id", "sale4.coupon");
    assertThat(chains.filter((a, b, c, d) -> d.isNull()).select((a, b, c, d) -> a).collect())
        .containsExactly(S2);
    assertThat(
            text(
                chains
                    .semiJoin(buyers, (a, b, c, d, buyer) -> buyer.id.eq(c.buyerId))
                    .groupBy((a, b, c, d) -> a.coupon)
                    .agg(
                        (coupon, a, b, c, d) ->
                            TallyFrame.row().label(coupon).number(c.amount.sum()))))
        .containsExactly("A=50");
  }

  @Test
  void viewsSortRankAndNarrow() {
    var joined = sales.join(buyers, (s, b) -> s.buyerId.eq(b.id));

    assertThat(
            joined
                .sort((s, b) -> b.name.desc(), (s, b) -> s.amount)
                .offset(1)
                .limit(2)
                .select((s, b) -> s)
                .collect())
        .containsExactly(S2, S1)
        .inOrder();
    assertThat(joined.topN(1, (s, b) -> s.amount).select((s, b) -> b).collect())
        .containsExactly(ADA);
    assertThat(
            joined
                .groupBy((s, b) -> b)
                .topN(1, (s, b) -> s.amount.desc())
                .as(ReceiptFrame.SCHEMA)
                .collect())
        .containsExactly(new Receipt("Ada", 30), new Receipt("Bo", 50));
    assertThat(assertThrows(PlanException.class, () -> joined.as(SaleFrame.SCHEMA)))
        .hasMessageThat()
        .startsWith("Both Sale and Buyer have 'id'");
  }

  @Test
  void aMissingRowDiffersFromARowOfNulls() {
    VagueFrame blank = shop.flink.fromRecords(VagueFrame.SCHEMA, List.of(new Vague(null)));

    var joined = sales.leftJoin(blank, (s, v) -> s.id.eq(10));

    assertThat(joined.filter((s, v) -> v.isNotNull()).select((s, v) -> s).collect())
        .containsExactly(S1);
    assertThat(joined.dynamic().columns())
        .containsExactly("sale.id", "sale.buyerId", "sale.amount", "sale.coupon", "vague.word");
  }

  @Test
  void countingMatchesReadsOneColumnOfTheOuterSide() {
    TallyFrame perBuyer =
        buyers
            .leftJoin(sales, (b, s) -> b.id.eq(s.buyerId))
            .groupBy((b, s) -> b.name)
            .agg((name, b, s) -> TallyFrame.row().label(name).number(s.count()));

    assertThat(text(perBuyer)).containsExactly("Ada=2", "Bo=1", "Cy=0");
    assertThat(perBuyer.explain()).doesNotContain("coupon");
  }

  @Test
  void aViewIsAValueOnEveryRoute() {
    for (Shop each : List.of(shop, new Shop(Sessions.table()))) {
      MatchFrame matches =
          each.sales
              .leftJoin(each.buyers, (s, b) -> s.buyerId.eq(b.id))
              .select((s, b) -> MatchFrame.row().sale(s).buyer(b));

      assertThat(matches.filter(m -> m.sale.id.ne(11)).collect())
          .containsExactly(new Match(S1, ADA), new Match(S3, BO), new Match(ORPHAN, null));
    }
  }

  @Test
  void computedColumnsAreNullWhereAnOuterJoinFindsNoRow() {
    TallyFrame result =
        sales
            .withColumn(s -> lit(7))
            .withColumn((s, seven) -> TallyFrame.row().label("sale").number(s.amount.plus(seven)))
            .rightJoin(buyers, (s, seven, more, b) -> s.buyerId.eq(b.id))
            .select(
                (s, seven, more, b) ->
                    TallyFrame.row()
                        .label(more.label)
                        .number(more.number.orElse(0).plus(seven.orElse(-1))));

    assertThat(text(result)).containsExactly("sale=44", "sale=34", "sale=64", "null=-1");
  }

  @Test
  void aNullParentMakesItsChildrenNull() {
    assertThat(
            text(
                buyers.select(
                    b -> TallyFrame.row().label(b.home.city).number(b.home.point.x.orElse(-1)))))
        .containsExactly("Oslo=1", "null=-1", "Rome=-1");
    assertThat(buyers.filter(b -> b.home.isNotNull()).select(b -> b.home.orFail()).collect())
        .containsExactly(OSLO, ROME);
    assertThat(
            text(
                buyers
                    .groupBy(b -> b.home.point)
                    .agg((point, b) -> TallyFrame.row().label(point.x.toText()).number(count()))))
        .containsExactly("1=1", "null=2");
  }

  @Test
  void nestedRecordsAreBuiltAndChangedLikeRows() {
    BuyerFrame moved =
        buyers.select(
            b ->
                b.withHome(
                    b.home
                        .orElse(PlaceFrame.row().city(b.name).withoutPoint())
                        .withPoint(PointFrame.row().x(0).y(b.id.toInt()))
                        .where(b.id.ne(3))));

    assertThat(moved.collect())
        .containsExactly(
            new Buyer(1, "Ada", new Place("Oslo", new Point(0, 1))),
            new Buyer(2, "Bo", new Place("Bo", new Point(0, 2))),
            new Buyer(3, CY.name(), null));
  }

  @Test
  void recordsInsideListsAndMapsHaveColumns() {
    assertThat(
            text(
                trips.select(
                    t ->
                        TallyFrame.row()
                            .label(t.stops.get(1).city)
                            .number(t.pins.get("start").x.orElse(0)))))
        .containsExactly("Rome=4", "null=0");
    assertThat(
            buyers
                .agg(
                    b ->
                        TripFrame.row()
                            .id(0)
                            .stops(b.home.where(b.id.eq(1)).collect())
                            .withoutNights()
                            .pins(Map.of()))
                .collect())
        .containsExactly(new Trip(0, List.of(OSLO), null, Map.of()));
  }

  @Test
  void explodesListsMapsAndZippedLists() {
    assertThat(trips.explodeNonEmpty(t -> t.stops).select((t, stop) -> stop).collect())
        .containsExactly(OSLO, ROME);
    assertThat(
            text(
                trips
                    .explode(t -> t.stops)
                    .select((t, stop) -> TallyFrame.row().label(stop.city).number(t.id))))
        .containsExactly("Oslo=1", "Rome=1", "null=2");
    assertThat(
            text(
                trips
                    .explode(t -> t.pins)
                    .select(
                        (t, pin) -> TallyFrame.row().label(pin.key).number(pin.value.y.orElse(0)))))
        .containsExactly("start=5", "null=0");
    assertThat(
            text(
                trips
                    .explodeNonEmpty(t -> zip(t.stops, t.nights))
                    .select(
                        (t, stay) -> TallyFrame.row().label(stay.first.city).number(stay.second))))
        .containsExactly("Oslo=2", "Rome=3");
    assertThat(
            text(
                trips
                    .explode(t -> zip(t.stops, t.nights, t.nights.sorted()))
                    .explodeNonEmpty((t, stay) -> t.pins)
                    .select(
                        (t, stay, pin) ->
                            TallyFrame.row().label(pin.key).number(stay.third.orElse(0)))))
        .containsExactly("start=2", "start=3");
  }

  @Test
  void zippedListsMustBeEquallyLong() {
    TripFrame uneven =
        trips
            .explode(t -> zip(t.stops, t.stops.slice(0, 1)))
            .filter((t, pair) -> pair.second.isNull())
            .select((t, pair) -> t);

    assertThat(assertThrows(DataException.class, uneven::collect)).hasMessageThat().contains("zip");
  }
}
