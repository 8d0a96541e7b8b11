package dev.typeframe.flink;

import static java.util.Objects.requireNonNull;

import dev.typeframe.RecordSchema;
import dev.typeframe.flink.internal.host.EnvironmentHost;
import dev.typeframe.flink.internal.host.Host;
import dev.typeframe.flink.internal.host.LocalHost;
import dev.typeframe.flink.internal.lowering.FlinkEngine;
import dev.typeframe.internal.frame.Relation;
import dev.typeframe.internal.plan.Scan;
import dev.typeframe.internal.source.MemorySource;
import dev.typeframe.internal.source.Source;
import java.util.Collection;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Makes frames and runs their actions on Flink. Many threads may share one session, and an
 * application usually needs just one.
 */
public final class FlinkSession implements AutoCloseable {
  private final FlinkEngine engine;

  private FlinkSession(FlinkEngine engine) {
    this.engine = engine;
  }

  /**
   * Returns a session that runs in this JVM. Its cluster starts when an action first needs it,
   * listens on the loopback address only, and serves every later action.
   */
  public static FlinkSession local() {
    return local(SessionOptions.defaults());
  }

  /** Like {@link #local()}, with other settings. */
  public static FlinkSession local(SessionOptions options) {
    int parallelism = options.parallelism().orElse(Runtime.getRuntime().availableProcessors());
    return new FlinkSession(new FlinkEngine(new LocalHost(parallelism), options.forEngine(true)));
  }

  /**
   * Returns a session that runs on an environment's cluster, with its settings. Each action is a
   * batch job of its own; whatever else has been added to the environment stays pending.
   */
  public static FlinkSession of(StreamExecutionEnvironment environment) {
    return of(environment, SessionOptions.defaults());
  }

  /** Like {@link #of(StreamExecutionEnvironment)}, with other settings. */
  public static FlinkSession of(StreamExecutionEnvironment environment, SessionOptions options) {
    Host host =
        new EnvironmentHost(requireNonNull(environment, "environment"), options.parallelism());
    return new FlinkSession(new FlinkEngine(host, options.forEngine(false)));
  }

  /**
   * Returns a frame of records. They are copied at once, so later changes to the collection do not
   * show.
   *
   * @throws dev.typeframe.error.DataException if a record is null, or a value does not suit its
   *     column
   */
  public <R, F> F fromRecords(RecordSchema<R, F> schema, Collection<? extends R> records) {
    return schema.frame(scan(new MemorySource(schema.rowType(), schema.toChunks(records))));
  }

  private Relation scan(Source source) {
    return new Relation(engine, Scan.of(source));
  }

  /**
   * Cancels the jobs that still run and stops the local cluster, if there is one. Later actions on
   * this session's frames fail. May be repeated.
   */
  @Override
  public void close() {
    engine.close();
  }
}
