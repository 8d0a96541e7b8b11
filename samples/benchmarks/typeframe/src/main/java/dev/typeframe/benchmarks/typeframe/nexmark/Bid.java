package dev.typeframe.benchmarks.typeframe.nexmark;

import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.Schema;
import java.time.Instant;

@Schema
record Bid(
    long auction,
    long bidder,
    long price,
    String channel,
    String url,
    @EventTime(delay = "4s", late = Late.DROP) Instant dateTime,
    String extra) {}
