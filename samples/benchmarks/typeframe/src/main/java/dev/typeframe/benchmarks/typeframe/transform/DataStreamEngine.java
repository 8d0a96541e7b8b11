package dev.typeframe.benchmarks.typeframe.transform;

import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.streams.SharedCluster;
import dev.typeframe.benchmarks.worker.Engine;
import dev.typeframe.benchmarks.worker.Query;
import java.util.Set;

/** Runs the transforms' peers, in a JVM of their own. */
public final class DataStreamEngine implements Engine {
  private final SharedCluster cluster = new SharedCluster();

  @Override
  public Query prepare(DataSet data, String query, Set<String> switches) {
    return new HandWrittenJob(cluster, data, query);
  }

  @Override
  public void close() {
    cluster.close();
  }
}
