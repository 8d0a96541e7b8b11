package dev.typeframe.usage.time;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.usage.time.Trades.PRICES;
import static dev.typeframe.usage.time.Trades.TRADES;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.groupingBy;

import dev.typeframe.DataFrame;
import dev.typeframe.EventTime;
import dev.typeframe.Functions;
import dev.typeframe.JoinType;
import dev.typeframe.Schema;
import dev.typeframe.expr.LongExpr;
import dev.typeframe.expr.WindowColumns;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.typed.Windows;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Sessions;
import dev.typeframe.usage.time.Trades.Price;
import dev.typeframe.usage.time.Trades.Trade;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Windows and joins in time, held to plain loops over the same rows. */
@Timeout(120)
class WindowsTest {
  private static final String SESSIONS = "dev.typeframe.usage.time.Trades#sessions";

  @Schema
  record Total(
      String kind,
      Instant start,
      Instant end,
      @EventTime Instant time,
      @Nullable String symbol,
      long amount) {}

  @Schema
  record Pair(String kind, long trade, @Nullable Long other) {}

  private record Span(Instant start, Instant end) {
    boolean holds(Instant time) {
      return !time.isBefore(start) && time.isBefore(end);
    }
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource(SESSIONS)
  void aggregatesPerWindow(FlinkSession flink) {
    TradeFrame trades = flink.fromRecords(TradeFrame.SCHEMA, TRADES);
    TotalFrame tumbled = perSymbol("tumble", trades.tumble(t -> t.at, ofSeconds(10)));
    TotalFrame all =
        tumbled
            .unionAll(perSymbol("hop", trades.hop(trades.at, ofSeconds(4), ofSeconds(10))))
            .unionAll(
                perSymbol("cumulate", trades.cumulate(trades.at, ofSeconds(5), ofSeconds(20))))
            .unionAll(perSymbol("session", trades.session(trades.at, ofSeconds(3))))
            .unionAll(
                tumbled
                    .tumble(t -> t.time, ofSeconds(30))
                    .agg((window, t) -> total("cascade", window, t.amount.sum())))
            .unionAll(
                trades
                    .session(trades.at, ofSeconds(2))
                    .agg((window, t) -> total("shared", window, t.amount.sum())));

    List<Total> expected = new ArrayList<>();
    for (List<Trade> rows :
        TRADES.stream().collect(groupingBy(t -> Optional.ofNullable(t.symbol()))).values()) {
      String symbol = rows.get(0).symbol();
      expected.addAll(totals("tumble", symbol, rows, hops(10, 10)));
      expected.addAll(totals("hop", symbol, rows, hops(4, 10)));
      for (int size = 5; size <= 20; size += 5) {
        expected.addAll(totals("cumulate", symbol, rows, hops(20, size)));
      }
      expected.addAll(totals("session", symbol, rows, sessions(rows, 3)));
    }
    expected.addAll(totals("cascade", null, TRADES, hops(30, 30)));
    expected.addAll(totals("shared", null, TRADES, sessions(TRADES, 2)));
    assertThat(all.collect()).containsExactlyElementsIn(expected);
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource(SESSIONS)
  void ranksAndJoinsPerWindow(FlinkSession flink) {
    TradeFrame trades = flink.fromRecords(TradeFrame.SCHEMA, TRADES);
    PriceFrame prices = flink.fromRecords(PriceFrame.SCHEMA, PRICES);
    PairFrame best =
        trades
            .hop(trades.at, ofSeconds(10), ofSeconds(20))
            .topN(2, t -> t.amount.desc(), t -> t.id)
            .select(
                (window, t) ->
                    PairFrame.row().kind("best").trade(t.id).other(window.start.toEpochMilli()));
    PairFrame joined =
        trades
            .tumble(trades.at, ofSeconds(5))
            .leftJoin(prices.tumble(prices.since, ofSeconds(5)), (t, p) -> t.symbol.eq(p.symbol))
            .select((window, t, p) -> PairFrame.row().kind("joined").trade(t.id).other(p.cents));

    List<Pair> expected = new ArrayList<>();
    for (Span span : hops(10, 20)) {
      TRADES.stream()
          .filter(t -> span.holds(t.at()))
          .sorted(Comparator.comparing(Trade::amount).reversed().thenComparing(Trade::id))
          .limit(2)
          .forEach(t -> expected.add(new Pair("best", t.id(), span.start().toEpochMilli())));
    }
    for (Trade trade : TRADES) {
      Span span = hops(5, 5).stream().filter(s -> s.holds(trade.at())).findFirst().orElseThrow();
      List<Price> matches = pricesOf(trade).filter(p -> span.holds(p.since())).toList();
      matches.forEach(p -> expected.add(new Pair("joined", trade.id(), p.cents())));
      if (matches.isEmpty()) {
        expected.add(new Pair("joined", trade.id(), null));
      }
    }
    assertThat(best.unionAll(joined).collect()).containsExactlyElementsIn(expected);
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource(SESSIONS)
  void joinsAsOfATimeAndWithinABound(FlinkSession flink) {
    TradeFrame trades = flink.fromRecords(TradeFrame.SCHEMA, TRADES);
    PriceFrame prices = flink.fromRecords(PriceFrame.SCHEMA, PRICES);
    PairFrame inner =
        trades
            .joinAsOf(prices, t -> t.at, (t, p) -> t.symbol.eq(p.symbol))
            .filter((t, p) -> p.cents.lt(70))
            .select((t, p) -> PairFrame.row().kind("inner").trade(t.id).other(p.cents));
    PairFrame left =
        trades
            .leftJoinAsOf(prices, t -> t.at, (t, p) -> t.symbol.eq(p.symbol).and(p.cents.gt(30)))
            .select((t, p) -> PairFrame.row().kind("left").trade(t.id).other(p.cents));
    PairFrame near =
        trades
            .join(
                prices,
                (t, p) ->
                    t.symbol.eq(p.symbol).and(p.since.between(t.at.minus(ofSeconds(2)), t.at)))
            .select((t, p) -> PairFrame.row().kind("near").trade(t.id).other(p.cents));
    PairFrame alone =
        trades
            .antiJoin(
                prices,
                (t, p) ->
                    t.symbol.eq(p.symbol).and(p.since.between(t.at.minus(ofSeconds(2)), t.at)))
            .select(t -> PairFrame.row().kind("alone").trade(t.id).other(0));

    List<Pair> expected = new ArrayList<>();
    for (Trade trade : TRADES) {
      List<Price> earlier = pricesOf(trade).filter(p -> !p.since().isAfter(trade.at())).toList();
      Optional<Long> cents =
          earlier.stream().max(Comparator.comparing(Price::since)).map(Price::cents);
      cents.filter(c -> c < 70).ifPresent(c -> expected.add(new Pair("inner", trade.id(), c)));
      expected.add(new Pair("left", trade.id(), cents.filter(c -> c > 30).orElse(null)));
      List<Price> recent =
          earlier.stream().filter(p -> !p.since().isBefore(trade.at().minusSeconds(2))).toList();
      recent.forEach(p -> expected.add(new Pair("near", trade.id(), p.cents())));
      if (recent.isEmpty()) {
        expected.add(new Pair("alone", trade.id(), 0L));
      }
    }
    assertThat(inner.unionAll(left).unionAll(near).unionAll(alone).collect())
        .containsExactlyElementsIn(expected);
  }

  @Test
  void dynamicWindowsOnlyAppendTheirBounds() {
    LocalDateTime noon = LocalDateTime.parse("2024-01-01T12:00");
    LocalDateTime time = noon.plusSeconds(7).plusNanos(1);
    DataFrame frame = Sessions.local().fromColumns(Map.of("t", List.of(time)));

    DataFrame hopped = frame.hop("t", ofSeconds(5), ofSeconds(10));
    assertThat(hopped.columns())
        .containsExactly("t", "window_start", "window_end", "window_time")
        .inOrder();
    assertThat(hopped.select("window_start").toBatch().size()).isEqualTo(2);
    Row session = frame.session("t", ofSeconds(3)).collect().get(0);
    assertThat(session.get("window_start")).isEqualTo(time);
    assertThat(session.get("window_end")).isEqualTo(time.plusSeconds(3));
    assertThat(session.get("window_time")).isEqualTo(noon.plusSeconds(10));
    assertThat(frame.tumble("t", ofSeconds(5)).collect().get(0).get("window_time"))
        .isEqualTo(noon.plusSeconds(10).minusNanos(1_000_000));
  }

  @Test
  void dynamicJoinAsOfMergesKeysOfDifferentTypes() {
    FlinkSession flink = Sessions.local();
    Instant one = Instant.ofEpochSecond(1);
    DataFrame left =
        flink.fromRows(
            RowType.of().with("key", DataType.INT).with("at", DataType.INSTANT),
            List.of(Row.of(1, one), Row.of(2, one)));
    DataFrame versions =
        flink
            .fromRows(
                List.of("key", "value", "since"),
                List.of(Row.of(1L, "old", one), Row.of(1L, "new", one.plusNanos(1))))
            .withPrimaryKey("key")
            .withEventTime("since", Duration.ZERO);

    DataFrame joined = left.joinAsOf(versions, JoinType.LEFT, "at", "key");

    assertThat(joined.columns()).containsExactly("key", "at", "value", "since").inOrder();
    assertThat(joined.sort("key").collect().stream().map(row -> row.get("value")).toList())
        .containsExactly("old", null)
        .inOrder();
  }

  @Test
  void oneBusyKeyIsNotJoinedWithAllItsVersions() {
    DataFrame times =
        Sessions.local()
            .range(200_000)
            .select(col("id").epochMilliToInstant().as("at"), Functions.lit(1).as("key"));
    DataFrame versions =
        times.rename("at", "since").withPrimaryKey("key").withEventTime("since", Duration.ZERO);

    DataFrame exact = times.joinAsOf(versions, "at", "key").filter(col("at").eq(col("since")));

    assertThat(exact.agg(count().as("n")).collect().get(0).get("n")).isEqualTo(200_000L);
  }

  private static TotalFrame perSymbol(
      String kind, Windows<Trade, TradeColumns<Trade>, ?, ?> windows) {
    return windows
        .groupBy(t -> t.symbol)
        .agg((window, symbol, t) -> total(kind, window, t.amount.sum()).withSymbol(symbol));
  }

  private static <S> TotalColumns<S> total(String kind, WindowColumns<S> window, LongExpr<S> sum) {
    return TotalFrame.row()
        .kind(kind)
        .start(window.start)
        .end(window.end)
        .time(window.time)
        .symbol((String) null)
        .amount(sum);
  }

  private static Stream<Price> pricesOf(Trade trade) {
    return PRICES.stream().filter(price -> price.symbol().equals(trade.symbol()));
  }

  private static List<Total> totals(
      String kind, @Nullable String symbol, List<Trade> rows, List<Span> spans) {
    List<Total> totals = new ArrayList<>();
    for (Span span : spans) {
      Instant time = Instant.ofEpochMilli(span.end().minusNanos(1).toEpochMilli());
      rows.stream()
          .filter(trade -> span.holds(trade.at()))
          .map(Trade::amount)
          .reduce(Long::sum)
          .ifPresent(
              sum -> totals.add(new Total(kind, span.start(), span.end(), time, symbol, sum)));
    }
    return totals;
  }

  private static List<Span> hops(int slide, int size) {
    return LongStream.range(-50, 50)
        .mapToObj(i -> Instant.ofEpochSecond(i * slide))
        .map(start -> new Span(start, start.plusSeconds(size)))
        .toList();
  }

  private static List<Span> sessions(List<Trade> rows, int gap) {
    Deque<Span> spans = new ArrayDeque<>();
    for (Instant time : rows.stream().map(Trade::at).sorted().toList()) {
      boolean continues = !spans.isEmpty() && spans.getLast().holds(time);
      spans.add(new Span(continues ? spans.removeLast().start() : time, time.plusSeconds(gap)));
    }
    return List.copyOf(spans);
  }
}
