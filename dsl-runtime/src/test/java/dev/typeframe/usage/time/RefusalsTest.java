package dev.typeframe.usage.time;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.proctime;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.DataFrame;
import dev.typeframe.JoinType;
import dev.typeframe.Late;
import dev.typeframe.error.PlanException;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.internal.stream.Feed;
import dev.typeframe.usage.streaming.Streams;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** What is refused while the plan is built. Each message names the step and the way out. */
class RefusalsTest {
  private static final String HERE = " \\(at RefusalsTest.java:\\d+\\)";
  private static final Duration TEN = ofSeconds(10);

  private final FlinkSession flink = Streams.session(1);
  private final TradeFrame trades = flink.fromRecords(TradeFrame.SCHEMA, Trades.TRADES);
  private final PriceFrame prices = flink.fromRecords(PriceFrame.SCHEMA, Trades.PRICES);
  private final DataFrame untimed =
      flink.range(3).withColumn("at", col("id").epochMilliToInstant());
  private final DataFrame timed = untimed.withEventTime("at", TEN, Late.DROP);
  private final DataFrame endless = Feed.unbounded(untimed.schema(), 1).frame(flink);

  @Test
  void aStepThatCouldLoseRowsWaitsForADecision() {
    DataFrame undecided = untimed.withEventTime("at", TEN);
    DataFrame other = timed.rename("id", "key", "at", "then");

    refused("tumble" + HERE + " could lose.*'at'.*Late.DROP", () -> undecided.tumble("at", TEN));
    refused("session" + HERE + " could lose", () -> undecided.session("at", TEN));
    refused(
        "join" + HERE + " could lose",
        () -> undecided.join(other, col("then").between(col("at"), col("at").plus(TEN))));
    refused(
        "joinAsOf" + HERE + " could lose",
        () -> undecided.joinAsOf(other.rename("key", "id").withPrimaryKey("id"), "at", "id"));
  }

  @Test
  void aWindowNamesTheStepThatLostEventTime() {
    refused("hop" + HERE + ".*'at' is not. Declare", () -> untimed.hop("at", TEN, TEN));
    refused(
        "after withColumn" + HERE + ".*withEventTime",
        () -> timed.withColumn("at", col("at").plus(TEN)).tumble("at", TEN));
    refused("after unionAll" + HERE, () -> timed.unionAll(untimed).tumble("at", TEN));
    refused(
        "tumble" + HERE + ".* after join" + HERE + ".*time bound",
        () ->
            trades
                .join(prices, (t, p) -> t.symbol.eq(p.symbol))
                .select((t, p) -> t)
                .tumble(t -> t.at, TEN));
    refused(
        "not safe after groupBy" + HERE + ".*window's time",
        () ->
            trades
                .tumble(t -> t.at, TEN)
                .groupBy(t -> t.id)
                .agg((w, id, t) -> PriceFrame.row().symbol("any").cents(id).since(w.start))
                .tumble(p -> p.since, TEN));
  }

  @Test
  void aWindowTakesNoUpdates() {
    refused(
        "tumble" + HERE + " cannot take updates, but topN" + HERE,
        () -> trades.topN(3, t -> t.amount).tumble(t -> t.at, TEN));
  }

  @Test
  void unboundedInputHasNoLastRow() {
    refused("collect" + HERE + ".*take or iterRows", () -> endless.collect());
    refused("show" + HERE + ".*take or iterRows", () -> endless.show());
    refused("offset" + HERE + " needs all rows", () -> endless.offset(1));
    refused("sort" + HERE + " needs all rows.*limit", () -> endless.sort("id").take(1));
    refused("sort" + HERE + " needs all rows", () -> endless.sort("id").distinct());
  }

  @Test
  void endlessUpdatesAreNotAppended(@TempDir Path folder) {
    DataFrame counts = endless.groupBy("id").agg(count());
    String waysOut = ".* but groupBy" + HERE + ".*per window.*changelog";

    refused("writeCsv" + HERE + waysOut, () -> counts.writeCsv(folder.resolve("counts")));
    refused("iterRows" + HERE + waysOut, () -> counts.iterRows());
  }

  @Test
  void explainMarksStateThatGrows() {
    DataFrame counts = endless.groupBy("id").agg(count());

    assertThat(counts.explain()).containsMatch("state grows without bound: groupBy" + HERE);
    assertThat(counts.withTimeToLive(TEN).explain()).contains("state expires after PT10S");
    assertThat(counts.withTimeToLive(TEN).explain()).doesNotContain("without bound");
  }

  @Test
  void windowsNeedSaneSizesAndColumns() {
    refused("positive", () -> timed.tumble("at", Duration.ZERO));
    refused("positive", () -> timed.session("at", TEN.negated()));
    refused("positive", () -> untimed.withEventTime("at", TEN.negated()));
    refused("100 years", () -> timed.tumble("at", Duration.ofSeconds(Long.MAX_VALUE)));
    refused("whole milliseconds", () -> timed.tumble("at", Duration.ofNanos(1_500_000)));
    refused("the slide comes first", () -> timed.hop("at", TEN, ofSeconds(1)));
    refused("at most 100000", () -> timed.hop("at", Duration.ofMillis(1), Duration.ofDays(1)));
    refused("multiple of its step", () -> timed.cumulate("at", ofSeconds(3), TEN));
    refused("'id' is LONG", () -> timed.tumble("id", TEN));
    refused("must be a column", () -> timed.tumble(col("at").plus(TEN), TEN));
    refused("'window_start'", () -> timed.tumble("at", TEN).tumble("window_time", TEN));
    refused(
        "same tumble",
        () ->
            trades
                .tumble(trades.at, TEN)
                .join(prices.session(prices.since, TEN), (t, p) -> t.symbol.eq(p.symbol)));
  }

  @Test
  void aJoinAsOfNeedsVersionsOrALookupTable() {
    DataFrame right = untimed.rename("at", "since");
    DataFrame versions = right.withEventTime("since", TEN, Late.DROP);

    refused("withEventTime", () -> timed.joinAsOf(right.withPrimaryKey("id"), "at", "id"));
    refused("withPrimaryKey", () -> timed.joinAsOf(versions, "at", "id"));
    refused(
        "none on .*since",
        () -> timed.joinAsOf(versions.withPrimaryKey("id", "since"), "at", "id"));
    refused("INNER or LEFT", () -> timed.joinAsOf(versions, JoinType.FULL, "at", "id"));
    refused("offers lookups", () -> timed.joinAsOf(versions, proctime(), "id"));
  }

  @Test
  void lateRowsAndTimeToLiveNeedTheirStep() {
    DataFrame aside = untimed.withEventTime("at", TEN, Late.SEPARATE);
    DataFrame both = aside.tumble("at", TEN).unionAll(aside.tumble("at", ofSeconds(1)));

    refused("tumble" + HERE + ".*Late.SEPARATE", () -> timed.lateRows(timed.tumble("at", TEN)));
    refused("found no step", () -> aside.lateRows(aside.select("id")));
    refused("Several steps", () -> aside.lateRows(both));
    refused("must follow a step that keeps state", () -> timed.withTimeToLive(TEN));
    refused(
        "groupBy" + HERE + " frees its state",
        () -> timed.tumble("at", TEN).groupBy("window_end").agg(count()).withTimeToLive(TEN));
  }

  private static void refused(String message, Executable step) {
    assertThat(assertThrows(PlanException.class, step)).hasMessageThat().containsMatch(message);
  }
}
