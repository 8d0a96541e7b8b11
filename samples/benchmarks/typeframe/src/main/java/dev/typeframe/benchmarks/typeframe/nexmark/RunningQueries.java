package dev.typeframe.benchmarks.typeframe.nexmark;

import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.keys;
import static dev.typeframe.Functions.partitionBy;
import static dev.typeframe.Functions.rowNumber;

import dev.typeframe.Schema;
import dev.typeframe.expr.BoolExpr;
import dev.typeframe.expr.TextExpr;
import java.time.Instant;

/** Nexmark's queries that keep a result per key up to date. */
final class RunningQueries {
  @Schema
  record DailyCounts(
      String day,
      long bids,
      long lowBids,
      long middleBids,
      long highBids,
      long bidders,
      long lowBidders,
      long middleBidders,
      long highBidders,
      long auctions,
      long lowAuctions,
      long middleAuctions,
      long highAuctions) {}

  @Schema
  record ChannelCounts(
      String channel,
      String day,
      String minute,
      long bids,
      long lowBids,
      long middleBids,
      long highBids,
      long bidders,
      long lowBidders,
      long middleBidders,
      long highBidders,
      long auctions,
      long lowAuctions,
      long middleAuctions,
      long highAuctions) {}

  @Schema
  record AuctionPrices(
      long auction,
      String day,
      long bids,
      long lowBids,
      long middleBids,
      long highBids,
      long lowest,
      long highest,
      long average,
      long total) {}

  @Schema
  record RankedBid(
      long auction,
      long bidder,
      long price,
      String channel,
      String url,
      Instant dateTime,
      String extra,
      long place) {}

  private final BidFrame bids;
  private final TextExpr<Bid> day;
  private final BoolExpr<Bid> low;
  private final BoolExpr<Bid> middle;
  private final BoolExpr<Bid> high;

  RunningQueries(BidFrame bids) {
    this.bids = bids;
    this.day = bids.dateTime.format("yyyy-MM-dd");
    this.low = bids.price.lt(10_000);
    this.middle = bids.price.between(10_000, 999_999);
    this.high = bids.price.ge(1_000_000);
  }

  DailyCountsFrame q15() {
    return bids.groupBy(day)
        .agg(
            (key, b) ->
                DailyCountsFrame.row()
                    .day(key)
                    .bids(count())
                    .lowBids(count(low))
                    .middleBids(count(middle))
                    .highBids(count(high))
                    .bidders(b.bidder.countDistinct())
                    .lowBidders(b.bidder.where(low).countDistinct())
                    .middleBidders(b.bidder.where(middle).countDistinct())
                    .highBidders(b.bidder.where(high).countDistinct())
                    .auctions(b.auction.countDistinct())
                    .lowAuctions(b.auction.where(low).countDistinct())
                    .middleAuctions(b.auction.where(middle).countDistinct())
                    .highAuctions(b.auction.where(high).countDistinct()));
  }

  ChannelCountsFrame q16() {
    return bids.groupBy(keys(bids.channel, day))
        .agg(
            (key, b) ->
                ChannelCountsFrame.row()
                    .channel(key.first)
                    .day(key.second)
                    .minute(b.dateTime.format("HH:mm").max())
                    .bids(count())
                    .lowBids(count(low))
                    .middleBids(count(middle))
                    .highBids(count(high))
                    .bidders(b.bidder.countDistinct())
                    .lowBidders(b.bidder.where(low).countDistinct())
                    .middleBidders(b.bidder.where(middle).countDistinct())
                    .highBidders(b.bidder.where(high).countDistinct())
                    .auctions(b.auction.countDistinct())
                    .lowAuctions(b.auction.where(low).countDistinct())
                    .middleAuctions(b.auction.where(middle).countDistinct())
                    .highAuctions(b.auction.where(high).countDistinct()));
  }

  AuctionPricesFrame q17() {
    return bids.groupBy(keys(bids.auction, day))
        .agg(
            (key, b) ->
                AuctionPricesFrame.row()
                    .auction(key.first)
                    .day(key.second)
                    .bids(count())
                    .lowBids(count(low))
                    .middleBids(count(middle))
                    .highBids(count(high))
                    .lowest(b.price.min())
                    .highest(b.price.max())
                    .average(b.price.sum().quotient(count()))
                    .total(b.price.sum()));
  }

  BidFrame q18() {
    return bids.groupBy(keys(bids.bidder, bids.auction)).topN(1, b -> b.dateTime.desc());
  }

  RankedBidFrame q19() {
    return bids.groupBy(bids.auction)
        .topN(10, b -> b.price.desc())
        .select(
            b ->
                RankedBidFrame.row()
                    .auction(b.auction)
                    .bidder(b.bidder)
                    .price(b.price)
                    .channel(b.channel)
                    .url(b.url)
                    .dateTime(b.dateTime)
                    .extra(b.extra)
                    .place(rowNumber().over(partitionBy(b.auction).orderBy(b.price.desc()))));
  }
}
