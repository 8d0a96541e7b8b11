package dev.typeframe.usage.safety;

import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/** Reads the gauges of all operators' caches. */
public final class CachePeaks implements MetricReporterFactory, MetricReporter {
  private static final Set<Gauge<?>> GAUGES = ConcurrentHashMap.newKeySet();

  /** Returns the most bytes that the caches of any operator since the last call have held. */
  static long take() {
    long peak = GAUGES.stream().mapToLong(gauge -> (Long) gauge.getValue()).max().orElse(0);
    GAUGES.clear();
    return peak;
  }

  @Override
  public MetricReporter createMetricReporter(Properties properties) {
    return this;
  }

  @Override
  public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
    if (name.equals("peakCacheBytes")) {
      GAUGES.add((Gauge<?>) metric);
    }
  }

  @Override
  public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {}

  @Override
  public void open(MetricConfig config) {}

  @Override
  public void close() {}
}
