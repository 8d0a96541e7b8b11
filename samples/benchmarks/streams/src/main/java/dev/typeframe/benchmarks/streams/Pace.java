package dev.typeframe.benchmarks.streams;

import java.io.Serializable;
import java.time.Instant;

/**
 * How each source spreads its events over event time.
 *
 * @param live whether event time is the clock's, rather than passing as fast as the job can go
 */
record Pace(long ticks, int eventsPerTick, int millisPerTick, boolean live)
    implements Serializable {
  static final long START = Instant.parse("2020-01-01T07:59:40Z").toEpochMilli();

  private static final int EVENTS_PER_MILLI = 100;
  private static final int MILLIS_PER_LIVE_EVENT = 10;

  /** 100,000 events per second of event time. */
  static Pace unthrottled(long events, int sources) {
    int eventsPerTick = Math.max(1, EVENTS_PER_MILLI / sources);
    return new Pace(events / sources / eventsPerTick, eventsPerTick, 1, false);
  }

  /** 100 events a second. */
  static Pace slow(long events, int sources) {
    return new Pace(events / sources, 1, MILLIS_PER_LIVE_EVENT * sources, true);
  }

  /** The number of the first event that a source makes at a time. Each source has its own range. */
  long firstEvent(int source, long time) {
    return (source * ticks + (time - START) / millisPerTick) * eventsPerTick;
  }

  long millisFor(int events) {
    return (long) events * millisPerTick / eventsPerTick;
  }
}
