package dev.typeframe.benchmarks.typeframe.nexmark;

import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.Schema;
import java.time.Instant;

@Schema
record Person(
    long id,
    String name,
    String emailAddress,
    String creditCard,
    String city,
    String state,
    @EventTime(delay = "4s", late = Late.DROP) Instant dateTime,
    String extra) {}
