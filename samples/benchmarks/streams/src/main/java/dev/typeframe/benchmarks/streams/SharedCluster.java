package dev.typeframe.benchmarks.streams;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.dag.Pipeline;
import org.apache.flink.client.deployment.executors.PipelineExecutorUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;
import org.apache.flink.core.execution.PipelineExecutorServiceLoader;
import org.apache.flink.runtime.checkpoint.CheckpointStatsSnapshot;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient.JobFinalizationBehavior;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.jspecify.annotations.Nullable;

/** One MiniCluster for every job, where Flink's local executor would start one for each. */
public final class SharedCluster
    implements PipelineExecutorServiceLoader, PipelineExecutorFactory, Closeable {
  public static final int CORES = Runtime.getRuntime().availableProcessors();

  private static final String NAME = "shared";
  private static final String LOOPBACK = "127.0.0.1";

  private final MiniCluster cluster =
      new MiniCluster(
          new MiniClusterConfiguration.Builder()
              .setConfiguration(clusterSettings())
              .setNumSlotsPerTaskManager(CORES)
              .build());

  private volatile @Nullable JobID lastJob;

  /** Starts the cluster if need be. Jobs of the returned environment run on it. */
  public StreamExecutionEnvironment environment(Configuration settings) throws Exception {
    if (!cluster.isRunning()) {
      cluster.start();
    }
    Configuration here = new Configuration(settings);
    here.setString("execution.target", NAME);
    here.setString("execution.attached", "true");
    return new StreamExecutionEnvironment(this, here, getClass().getClassLoader());
  }

  /** Settings that keep a cluster's ports off the network. */
  public static Configuration onLoopback() {
    Configuration settings = new Configuration();
    Stream.of(
            "rest.address",
            "rest.bind-address",
            "jobmanager.rpc.address",
            "jobmanager.bind-host",
            "taskmanager.host",
            "taskmanager.bind-host")
        .forEach(key -> settings.setString(key, LOOPBACK));
    settings.setString("rest.bind-port", "0");
    return settings;
  }

  CheckpointStatsSnapshot lastCheckpoints() {
    return requireNonNull(
        cluster
            .getArchivedExecutionGraph(requireNonNull(lastJob))
            .join()
            .getCheckpointStatsSnapshot());
  }

  @Override
  public PipelineExecutorFactory getExecutorFactory(Configuration configuration) {
    return this;
  }

  @Override
  public Stream<String> getExecutorNames() {
    return Stream.of(NAME);
  }

  @Override
  public String getName() {
    return NAME;
  }

  @Override
  public boolean isCompatibleWith(Configuration configuration) {
    return true;
  }

  @Override
  public PipelineExecutor getExecutor(Configuration configuration) {
    return this::submit;
  }

  @Override
  public void close() {
    cluster.closeAsync().join();
  }

  /** Managed and network memory come on top of the heap. */
  private static Configuration clusterSettings() {
    Configuration settings = onLoopback();
    settings.setString("taskmanager.memory.managed.size", CORES + "g");
    settings.setString("taskmanager.memory.network.min", 256 * CORES + "m");
    settings.setString("taskmanager.memory.network.max", 256 * CORES + "m");
    settings.setString("taskmanager.network.compression.codec", "NONE");
    return settings;
  }

  private CompletableFuture<JobClient> submit(
      Pipeline pipeline, Configuration configuration, ClassLoader loader) throws Exception {
    StreamGraph graph = PipelineExecutorUtils.getStreamGraph(pipeline, configuration);
    lastJob = graph.getJobID();
    graph.serializeUserDefinedInstances();
    return cluster
        .submitJob(graph)
        .thenApply(
            job ->
                new MiniClusterJobClient(
                    job.getJobID(), cluster, loader, JobFinalizationBehavior.NOTHING));
  }
}
