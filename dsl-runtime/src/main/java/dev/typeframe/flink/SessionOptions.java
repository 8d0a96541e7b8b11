package dev.typeframe.flink;

import static java.util.Objects.requireNonNull;

import dev.typeframe.error.PlanException;
import dev.typeframe.flink.internal.lowering.EngineSettings;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.OptionalInt;

/** The settings of a {@link FlinkSession}. Immutable: each method returns a changed copy. */
public final class SessionOptions {
  private static final int MOST_TASKS = 1024;
  private static final SessionOptions DEFAULTS =
      new SessionOptions(ZoneOffset.UTC, OptionalInt.empty(), false, true, false);

  private final ZoneId zone;
  private final OptionalInt parallelism;
  private final boolean tableRouteOnly;
  private final boolean directHost;
  private final boolean streaming;

  private SessionOptions(
      ZoneId zone,
      OptionalInt parallelism,
      boolean tableRouteOnly,
      boolean directHost,
      boolean streaming) {
    this.zone = zone;
    this.parallelism = parallelism;
    this.tableRouteOnly = tableRouteOnly;
    this.directHost = directHost;
    this.streaming = streaming;
  }

  /** Returns the settings of a session that is given none. */
  public static SessionOptions defaults() {
    return DEFAULTS;
  }

  /** Sets the zone in which instants have dates and hours. The default is UTC. */
  public SessionOptions withZone(ZoneId zone) {
    return new SessionOptions(
        requireNonNull(zone, "zone"), parallelism, tableRouteOnly, directHost, streaming);
  }

  /**
   * Sets how many tasks share each step of a job. The default is the number of cores in a local
   * session, and the environment's parallelism otherwise.
   *
   * @throws PlanException unless the number is from 1 to 1,024
   */
  public SessionOptions withParallelism(int tasks) {
    if (tasks < 1 || tasks > MOST_TASKS) {
      throw new PlanException(
          "The parallelism runs from 1 to " + MOST_TASKS + ", but is " + tasks + ".");
    }
    return new SessionOptions(zone, OptionalInt.of(tasks), tableRouteOnly, directHost, streaming);
  }

  /**
   * Runs every plan through Flink's SQL planner. That is slower and gives the same rows, which
   * makes it a way to check a result.
   */
  public SessionOptions withTableRouteOnly() {
    return new SessionOptions(zone, parallelism, true, directHost, streaming);
  }

  /** Starts a Flink job even for a small input that the calling thread could process itself. */
  public SessionOptions withoutDirectHost() {
    return new SessionOptions(zone, parallelism, tableRouteOnly, false, streaming);
  }

  /**
   * Runs even files and rows in memory in streaming mode. That is slower, and a way to see the
   * updates and late rows that a stream of the same rows would have.
   */
  public SessionOptions withStreamingMode() {
    return new SessionOptions(zone, parallelism, tableRouteOnly, directHost, true);
  }

  OptionalInt parallelism() {
    return parallelism;
  }

  EngineSettings forEngine(boolean local) {
    return new EngineSettings(
        zone, tableRouteOnly, local && directHost && !tableRouteOnly, streaming);
  }
}
