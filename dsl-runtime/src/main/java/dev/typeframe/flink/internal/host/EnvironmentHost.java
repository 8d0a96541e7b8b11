package dev.typeframe.flink.internal.host;

import dev.typeframe.internal.engine.Run;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.ChunkReader;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/**
 * Runs jobs through the caller's environment. Each is built on a copy, so that the caller's own
 * steps and settings stay as they are.
 */
public final class EnvironmentHost implements Host {
  private final StreamExecutionEnvironment callers;
  private final OptionalInt parallelism;
  private final OpenJobs jobs = new OpenJobs();

  /** Without a parallelism, each job takes the one that the environment has when it starts. */
  public EnvironmentHost(StreamExecutionEnvironment callers, OptionalInt parallelism) {
    QuietLogging.initialize();
    this.callers = callers;
    this.parallelism = parallelism;
  }

  @Override
  public ChunkReader run(Function<StreamExecutionEnvironment, DataStream<Chunk>> job) {
    StreamExecutionEnvironment environment = copyEnvironment();
    CollectedChunks collected =
        Failures.whileBuilding(() -> new CollectedChunks(job.apply(environment)));
    JobResults results = jobs.begin();
    // Flink's collect swallows interrupts and cannot time out, so the caller never waits on it.
    Thread fetcher = new Thread(() -> fetch(collected, results), "typeframe-results");
    fetcher.setDaemon(true);
    fetcher.start();
    return results;
  }

  /** Submits on the calling thread, so that the job is under way even if the JVM then exits. */
  @Override
  public Run write(
      SinkMode mode, Function<StreamExecutionEnvironment, List<Transformation<?>>> job) {
    StreamExecutionEnvironment environment = copyEnvironment();
    mode.applyTo(environment, callers.getConfiguration());
    StreamGraph graph =
        Failures.whileBuilding(() -> environment.generateStreamGraph(job.apply(environment)));
    JobResults results = jobs.begin();
    Run run = new SinkRun(results);
    CompletableFuture<?> outcome;
    try {
      JobClient client = submit(graph);
      var unused = results.abandoned().thenCompose(nothing -> client.cancel());
      outcome = client.getJobExecutionResult();
    } catch (Exception e) {
      jobs.end(results);
      throw Failures.beforeRunning(e);
    }
    var unused =
        outcome.whenComplete(
            (result, failure) -> {
              if (failure != null) {
                results.fail(failure);
              } else {
                results.end();
              }
              jobs.end(results);
            });
    return run;
  }

  private void fetch(CollectedChunks collected, JobResults results) {
    try {
      JobClient client = submit(collected.graph());
      var unused = results.abandoned().thenCompose(nothing -> client.cancel());
      collected.copyTo(results, client);
      results.endPart(1);
    } catch (Throwable failure) {
      results.fail(failure);
    } finally {
      jobs.end(results);
    }
  }

  /**
   * Only the caller's environment can reach its cluster. It ties every pending collectAsync to the
   * next job that it submits, so those are set aside meanwhile.
   */
  private JobClient submit(StreamGraph graph) throws Exception {
    @SuppressWarnings("unchecked") // It only gets back what it held.
    List<Object> iterators =
        (List<Object>)
            PrivateFields.read(StreamExecutionEnvironment.class, "collectIterators", callers);
    synchronized (callers) {
      List<Object> pending = List.copyOf(iterators);
      iterators.clear();
      try {
        return callers.executeAsync(graph);
      } finally {
        iterators.addAll(pending);
      }
    }
  }

  @Override
  public boolean alwaysStreams() {
    return callers.getConfiguration().get(ExecutionOptions.RUNTIME_MODE)
        == RuntimeExecutionMode.STREAMING;
  }

  @Override
  public <T> T inspect(Function<StreamExecutionEnvironment, T> inspection) {
    return inspection.apply(copyEnvironment());
  }

  private StreamExecutionEnvironment copyEnvironment() {
    Configuration settings =
        JobSettings.over(
            Configuration.fromMap(callers.getConfiguration().toMap()),
            parallelism.orElse(Math.max(1, callers.getParallelism())));
    // These belong to the caller's streaming job; a batch job has no state to save or restore.
    settings.removeConfig(CheckpointingOptions.CHECKPOINTING_INTERVAL);
    settings.removeConfig(StateRecoveryOptions.SAVEPOINT_PATH);
    return new StreamExecutionEnvironment(settings, Thread.currentThread().getContextClassLoader());
  }

  @Override
  public void close() {
    jobs.close();
  }
}
