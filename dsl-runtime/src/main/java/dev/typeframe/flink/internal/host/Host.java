package dev.typeframe.flink.internal.host;

import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.ChunkReader;
import java.util.function.Function;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Runs batch jobs. Many threads may share one. Each job is built on an environment of its own, in
 * batch mode and with a parallelism of at least one.
 */
public interface Host extends AutoCloseable {
  /**
   * Starts the job that computes a stream, and returns its chunks. Those of a stream with one task
   * keep their order. Steps that the stream does not depend on are not run.
   */
  ChunkReader run(Function<StreamExecutionEnvironment, DataStream<Chunk>> job);

  /** Lends an environment like a job's, without running anything or starting a cluster. */
  <T> T inspect(Function<StreamExecutionEnvironment, T> inspection);

  /** Cancels the jobs that still run and releases what the host started. May be repeated. */
  @Override
  void close();
}
