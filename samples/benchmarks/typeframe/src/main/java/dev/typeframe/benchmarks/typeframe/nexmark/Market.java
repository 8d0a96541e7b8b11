package dev.typeframe.benchmarks.typeframe.nexmark;

import dev.typeframe.benchmarks.streams.Events;
import dev.typeframe.flink.FlinkSession;

/** The frames that the queries read. */
record Market(FlinkSession flink, Events<Person, Auction, Bid> events) {
  PersonFrame persons() {
    return flink.fromDataStream(PersonFrame.SCHEMA, events.persons());
  }

  AuctionFrame auctions() {
    return flink.fromDataStream(AuctionFrame.SCHEMA, events.auctions());
  }

  BidFrame bids() {
    return flink.fromDataStream(BidFrame.SCHEMA, events.bids());
  }
}
