package dev.typeframe.benchmarks.typeframe.nexmark;

import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.keys;
import static dev.typeframe.Functions.partitionBy;

import dev.typeframe.Schema;
import dev.typeframe.expr.BoolExpr;
import dev.typeframe.expr.Joined;
import java.time.Instant;

/** Nexmark's queries that join events with no bound on their times. */
final class JoinQueries {
  @Schema
  record LocalItem(String name, String city, String state, long id) {}

  @Schema
  record ClosingPrice(long category, long price) {}

  @Schema
  record AveragePrice(long key, long average) {}

  @Schema
  record WinningBid(
      long id,
      String itemName,
      String description,
      long initialBid,
      long reserve,
      Instant dateTime,
      Instant expires,
      long seller,
      long category,
      String extra,
      long auction,
      long bidder,
      long price,
      Instant bidTime,
      String bidExtra) {}

  @Schema
  record BidOnItem(
      long auction,
      long bidder,
      long price,
      String channel,
      String url,
      Instant bidTime,
      String bidExtra,
      String itemName,
      String description,
      long initialBid,
      long reserve,
      Instant auctionTime,
      Instant expires,
      long seller,
      long category,
      String extra) {}

  private JoinQueries() {}

  static LocalItemFrame q3(Market market) {
    return market
        .auctions()
        .join(market.persons(), (a, p) -> a.seller.eq(p.id))
        .filter((a, p) -> a.category.eq(10).and(p.state.in("OR", "ID", "CA")))
        .select((a, p) -> LocalItemFrame.row().name(p.name).city(p.city).state(p.state).id(a.id));
  }

  static AveragePriceFrame q4(Market market) {
    return market
        .auctions()
        .join(market.bids(), JoinQueries::isValid)
        .groupBy((a, b) -> keys(a.id, a.category))
        .agg((key, a, b) -> ClosingPriceFrame.row().category(key.second).price(b.price.max()))
        .groupBy(c -> c.category)
        .agg(
            (category, c) ->
                AveragePriceFrame.row().key(category).average(c.price.sum().quotient(count())));
  }

  static AveragePriceFrame q6(AuctionFrame auctions, BidFrame bids) {
    WinningBidFrame winners = q9(auctions, bids);
    var lastEleven = partitionBy(winners.seller).orderBy(winners.bidTime, winners.id).rows(10);
    return winners.select(
        w ->
            AveragePriceFrame.row().key(w.seller).average(w.price.avg().over(lastEleven).toLong()));
  }

  static WinningBidFrame q9(AuctionFrame auctions, BidFrame bids) {
    return auctions
        .join(bids, JoinQueries::isValid)
        .groupBy((a, b) -> a.id)
        .topN(1, (a, b) -> b.price.desc(), (a, b) -> b.dateTime)
        .select(
            (a, b) ->
                WinningBidFrame.row()
                    .id(a.id)
                    .itemName(a.itemName)
                    .description(a.description)
                    .initialBid(a.initialBid)
                    .reserve(a.reserve)
                    .dateTime(a.dateTime)
                    .expires(a.expires)
                    .seller(a.seller)
                    .category(a.category)
                    .extra(a.extra)
                    .auction(b.auction)
                    .bidder(b.bidder)
                    .price(b.price)
                    .bidTime(b.dateTime)
                    .bidExtra(b.extra));
  }

  static BidOnItemFrame q20(Market market) {
    return market
        .bids()
        .join(market.auctions(), (b, a) -> b.auction.eq(a.id))
        .filter((b, a) -> a.category.eq(10))
        .select(
            (b, a) ->
                BidOnItemFrame.row()
                    .auction(b.auction)
                    .bidder(b.bidder)
                    .price(b.price)
                    .channel(b.channel)
                    .url(b.url)
                    .bidTime(b.dateTime)
                    .bidExtra(b.extra)
                    .itemName(a.itemName)
                    .description(a.description)
                    .initialBid(a.initialBid)
                    .reserve(a.reserve)
                    .auctionTime(a.dateTime)
                    .expires(a.expires)
                    .seller(a.seller)
                    .category(a.category)
                    .extra(a.extra));
  }

  private static BoolExpr<Joined> isValid(AuctionColumns<Joined> a, BidColumns<Joined> b) {
    return a.id.eq(b.auction).and(b.dateTime.between(a.dateTime, a.expires));
  }
}
