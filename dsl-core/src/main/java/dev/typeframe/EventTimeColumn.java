package dev.typeframe;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a record's {@link EventTime} says, and of which column. */
public record EventTimeColumn(
    String name, Duration delay, Late late, @Nullable Duration idleTimeout)
    implements Serializable {
  /** For an annotation with no idle timeout. */
  public EventTimeColumn(String name, Duration delay, Late late) {
    this(name, delay, late, null);
  }
}
