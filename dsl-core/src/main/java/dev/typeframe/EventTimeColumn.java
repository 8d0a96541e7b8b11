package dev.typeframe;

import java.io.Serializable;
import java.time.Duration;

/** What a record's {@link EventTime} says, and of which column. */
public record EventTimeColumn(String name, Duration delay, Late late) implements Serializable {}
