package dev.typeframe.benchmarks.typeframe.nexmark;

import static dev.typeframe.Functions.when;

import dev.typeframe.CsvWriteOptions;
import dev.typeframe.Decimal;
import dev.typeframe.EventTime;
import dev.typeframe.Job;
import dev.typeframe.PrimaryKey;
import dev.typeframe.Schema;
import dev.typeframe.Udf;
import dev.typeframe.ValueType;
import dev.typeframe.benchmarks.streams.Letters;
import dev.typeframe.expr.TextExpr;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Nexmark's queries that look at one bid at a time. */
final class RowQueries {
  @Schema
  record BidInEuros(
      long auction,
      long bidder,
      @Decimal(precision = 23, scale = 3) BigDecimal price,
      Instant dateTime,
      String extra) {}

  @Schema
  record Offer(long auction, long price) {}

  @Schema
  record FiledBid(
      long auction,
      long bidder,
      long price,
      @EventTime(delay = "4s") Instant dateTime,
      String extra,
      LocalDate day,
      Instant minute) {}

  @Schema
  record Label(@PrimaryKey long id, String text) {}

  @Schema
  record LargeBid(
      long auction,
      long bidder,
      @Decimal(precision = 23, scale = 3) BigDecimal price,
      String partOfDay,
      Instant dateTime,
      String extra,
      long letters) {}

  @Schema
  record ChannelBid(
      long auction, long bidder, long price, String channel, @Nullable String channelId) {}

  @Schema
  record FolderBid(
      long auction,
      long bidder,
      long price,
      String channel,
      @Nullable String dir1,
      @Nullable String dir2,
      @Nullable String dir3) {}

  static final BigDecimal EUROS = new BigDecimal("0.908");

  private static final int LABELS = 10_000;

  private RowQueries() {}

  /** Keeps no bid, so it shows what generating and taking in the events costs. */
  static OfferFrame events(BidFrame bids) {
    return bids.filter(bids.price.lt(0)).as(OfferFrame.SCHEMA);
  }

  static CoreBidFrame q0(BidFrame bids) {
    return bids.as(CoreBidFrame.SCHEMA);
  }

  static BidInEurosFrame q1(BidFrame bids) {
    return bids.select(
        b ->
            BidInEurosFrame.row()
                .auction(b.auction)
                .bidder(b.bidder)
                .price(b.price.times(EUROS))
                .dateTime(b.dateTime)
                .extra(b.extra));
  }

  static OfferFrame q2(BidFrame bids) {
    return bids.filter(bids.auction.mod(123).eq(0)).as(OfferFrame.SCHEMA);
  }

  static Job q10(BidFrame bids, Path folder) {
    return bids.select(
            b ->
                FiledBidFrame.row()
                    .auction(b.auction)
                    .bidder(b.bidder)
                    .price(b.price)
                    .dateTime(b.dateTime)
                    .extra(b.extra)
                    .day(b.dateTime.toDate())
                    .minute(b.dateTime.truncatedTo(ChronoUnit.MINUTES)))
        .writeCsv(
            folder,
            CsvWriteOptions.defaults()
                .withPartitionBy("day", "minute")
                .withRolloverInterval(Duration.ofMinutes(1))
                .withSuccessFile("minute", Duration.ofMinutes(1)));
  }

  static CoreBidFrame q13(Market market) {
    LabelFrame labels =
        market
            .flink()
            .fromRecords(
                LabelFrame.SCHEMA,
                LongStream.range(0, LABELS)
                    .mapToObj(id -> new Label(id, Long.toString(id)))
                    .toList());
    return market
        .bids()
        .as(CoreBidFrame.SCHEMA)
        .join(labels, (b, l) -> b.auction.mod(LABELS).eq(l.id))
        .select((b, l) -> b.withExtra(l.text));
  }

  static LargeBidFrame q14(BidFrame bids) {
    var countC = Udf.scalar(ValueType.STRING, ValueType.LONG, Letters::countC);
    return q1(bids)
        .filter(b -> b.price.gt(1_000_000).and(b.price.lt(50_000_000)))
        .select(
            b ->
                LargeBidFrame.row()
                    .auction(b.auction)
                    .bidder(b.bidder)
                    .price(b.price)
                    .partOfDay(
                        when(b.dateTime.hour().between(8, 18), "dayTime")
                            .when(b.dateTime.hour().le(6).or(b.dateTime.hour().ge(20)), "nightTime")
                            .otherwise("otherTime"))
                    .dateTime(b.dateTime)
                    .extra(b.extra)
                    .letters(countC.apply(b.extra).asLong()));
  }

  static ChannelBidFrame q21(BidFrame bids) {
    TextExpr<Bid> channel = bids.channel.lower();
    return bids.select(
            b ->
                ChannelBidFrame.row()
                    .auction(b.auction)
                    .bidder(b.bidder)
                    .price(b.price)
                    .channel(b.channel)
                    .channelId(
                        when(channel.eq("apple"), "0")
                            .when(channel.eq("google"), "1")
                            .when(channel.eq("facebook"), "2")
                            .when(channel.eq("baidu"), "3")
                            .otherwise(b.url.extract("(&|^)channel_id=([^&]*)", 2))))
        .dropNull(b -> b.channelId);
  }

  static FolderBidFrame q22(BidFrame bids) {
    var pieces = bids.url.split("/");
    return bids.select(
        b ->
            FolderBidFrame.row()
                .auction(b.auction)
                .bidder(b.bidder)
                .price(b.price)
                .channel(b.channel)
                .dir1(pieces.get(3))
                .dir2(pieces.get(4))
                .dir3(pieces.get(5)));
  }
}
