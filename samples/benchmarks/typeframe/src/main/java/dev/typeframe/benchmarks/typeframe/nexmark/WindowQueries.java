package dev.typeframe.benchmarks.typeframe.nexmark;

import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.keys;
import static dev.typeframe.Functions.proctime;

import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.Schema;
import java.time.Duration;
import java.time.Instant;

/** Nexmark's queries on windows. */
final class WindowQueries {
  @Schema
  record Heat(long auction, long bids, @EventTime(delay = "0s", late = Late.DROP) Instant time) {}

  @Schema
  record Peak(long value, @EventTime(delay = "0s", late = Late.DROP) Instant time) {}

  @Schema
  record HotItem(long auction, long bids) {}

  @Schema
  record NewSeller(long id, String name, Instant start) {}

  @Schema
  record Visit(long bidder, long bids, Instant start, Instant end) {}

  private static final Duration TEN_SECONDS = Duration.ofSeconds(10);

  private WindowQueries() {}

  static HotItemFrame q5(BidFrame bids) {
    HeatFrame heat =
        bids.hop(bids.dateTime, Duration.ofSeconds(2), TEN_SECONDS)
            .groupBy(bids.auction)
            .agg(
                (window, auction, b) ->
                    HeatFrame.row().auction(auction).bids(count()).time(window.time));
    PeakFrame most =
        heat.groupBy(heat.time).agg((time, h) -> PeakFrame.row().value(h.bids.max()).time(time));
    return heat.join(most, (h, m) -> h.time.eq(m.time).and(h.bids.ge(m.value)))
        .select((h, m) -> h)
        .as(HotItemFrame.SCHEMA);
  }

  static CoreBidFrame q7(BidFrame bids) {
    PeakFrame highest =
        bids.tumble(bids.dateTime, TEN_SECONDS)
            .agg((window, b) -> PeakFrame.row().value(b.price.max()).time(window.time));
    // A window's time is its last millisecond, and its end counts too.
    return bids.join(
            highest,
            (b, h) ->
                b.price
                    .eq(h.value)
                    .and(
                        b.dateTime.between(
                            h.time.minus(TEN_SECONDS.minusMillis(1)),
                            h.time.plus(Duration.ofMillis(1)))))
        .select((b, h) -> b)
        .as(CoreBidFrame.SCHEMA);
  }

  static NewSellerFrame q8(Market market) {
    return market
        .persons()
        .tumble(p -> p.dateTime, TEN_SECONDS)
        .join(market.auctions().tumble(a -> a.dateTime, TEN_SECONDS), (p, a) -> p.id.eq(a.seller))
        .groupBy((window, p, a) -> keys(p.id, p.name, window.start, window.end))
        .agg(
            (key, window, p, a) ->
                NewSellerFrame.row().id(key.first).name(key.second).start(key.third));
  }

  static VisitFrame q11(BidFrame bids) {
    return bids.session(bids.dateTime, TEN_SECONDS)
        .groupBy(bids.bidder)
        .agg(
            (window, bidder, b) ->
                VisitFrame.row().bidder(bidder).bids(count()).start(window.start).end(window.end));
  }

  static VisitFrame q12(BidFrame bids) {
    return bids.tumble(proctime(), TEN_SECONDS)
        .groupBy(bids.bidder)
        .agg(
            (window, bidder, b) ->
                VisitFrame.row().bidder(bidder).bids(count()).start(window.start).end(window.end));
  }
}
