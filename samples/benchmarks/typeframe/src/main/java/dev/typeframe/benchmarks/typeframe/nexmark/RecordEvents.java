package dev.typeframe.benchmarks.typeframe.nexmark;

import dev.typeframe.benchmarks.streams.EventFormat;
import dev.typeframe.flink.RecordTypes;
import java.time.Instant;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** Events as the records that a user's stream would carry. */
record RecordEvents() implements EventFormat<Person, Auction, Bid, String, Instant> {
  @Override
  public TypeInformation<Person> personType() {
    return RecordTypes.of(PersonFrame.SCHEMA);
  }

  @Override
  public TypeInformation<Auction> auctionType() {
    return RecordTypes.of(AuctionFrame.SCHEMA);
  }

  @Override
  public TypeInformation<Bid> bidType() {
    return RecordTypes.of(BidFrame.SCHEMA);
  }

  @Override
  public String text(String text) {
    return text;
  }

  @Override
  public Instant time(long epochMillis) {
    return Instant.ofEpochMilli(epochMillis);
  }

  @Override
  public Person person(
      long id,
      String name,
      String emailAddress,
      String creditCard,
      String city,
      String state,
      Instant dateTime,
      String extra) {
    return new Person(id, name, emailAddress, creditCard, city, state, dateTime, extra);
  }

  @Override
  public Auction auction(
      long id,
      String itemName,
      String description,
      long initialBid,
      long reserve,
      Instant dateTime,
      Instant expires,
      long seller,
      long category,
      String extra) {
    return new Auction(
        id, itemName, description, initialBid, reserve, dateTime, expires, seller, category, extra);
  }

  @Override
  public Bid bid(
      long auction,
      long bidder,
      long price,
      String channel,
      String url,
      Instant dateTime,
      String extra) {
    return new Bid(auction, bidder, price, channel, url, dateTime, extra);
  }
}
