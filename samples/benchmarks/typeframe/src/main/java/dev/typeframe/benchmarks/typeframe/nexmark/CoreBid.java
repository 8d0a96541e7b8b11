package dev.typeframe.benchmarks.typeframe.nexmark;

import dev.typeframe.Schema;
import java.time.Instant;

/** The columns of a bid that most queries keep. */
@Schema
record CoreBid(long auction, long bidder, long price, Instant dateTime, String extra) {}
