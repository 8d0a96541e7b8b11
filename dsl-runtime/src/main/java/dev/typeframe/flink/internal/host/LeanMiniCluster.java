package dev.typeframe.flink.internal.host;

import java.util.concurrent.CompletableFuture;
import org.apache.flink.runtime.application.SingleJobApplication;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.messages.Acknowledge;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.rpc.RpcUtils;

/** A MiniCluster for many short jobs from its own JVM. */
final class LeanMiniCluster extends MiniCluster {
  LeanMiniCluster(MiniClusterConfiguration configuration) {
    super(configuration);
  }

  /** Submits a job that has no files to upload and that nobody else holds. */
  CompletableFuture<Acknowledge> submitUncopied(JobGraph job) {
    return getDispatcherGatewayFuture()
        .thenCompose(
            dispatcher ->
                dispatcher.submitApplication(new SingleJobApplication(job), RpcUtils.INF_TIMEOUT));
  }
}
