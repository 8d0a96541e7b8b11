package dev.typeframe.usage.safety;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/** Starts the clusters that these tests run on. */
final class Clusters {
  private Clusters() {}

  /** Returns one on loopback, with buffers for the shuffles of many steps. */
  static MiniCluster start() throws Exception {
    Configuration settings =
        new Configuration()
            .set(RestOptions.BIND_ADDRESS, "localhost")
            .set(TaskManagerOptions.MEMORY_SEGMENT_SIZE, MemorySize.parse("8k"))
            .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.parse("512m"));
    settings.setString("metrics.reporter.caches.factory.class", CachePeaks.class.getName());
    MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setCommonBindAddress("localhost")
                .setNumSlotsPerTaskManager(3)
                .withRandomPorts()
                .build());
    cluster.start();
    return cluster;
  }
}
