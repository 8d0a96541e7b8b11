package dev.typeframe.benchmarks.typeframe.nexmark;

import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.Schema;
import java.time.Instant;

@Schema
record Auction(
    long id,
    String itemName,
    String description,
    long initialBid,
    long reserve,
    @EventTime(delay = "4s", late = Late.DROP) Instant dateTime,
    Instant expires,
    long seller,
    long category,
    String extra) {}
