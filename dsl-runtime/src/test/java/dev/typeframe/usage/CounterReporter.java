package dev.typeframe.usage;

import java.util.Collection;
import java.util.Properties;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;

/** Gathers a cluster's counters of one name. Flink finds each subclass as a service. */
public abstract class CounterReporter implements MetricReporterFactory, MetricReporter {
  private final String wanted;
  private final Collection<Counter> counters;

  protected CounterReporter(String wanted, Collection<Counter> counters) {
    this.wanted = wanted;
    this.counters = counters;
  }

  @Override
  public MetricReporter createMetricReporter(Properties properties) {
    return this;
  }

  @Override
  public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
    if (name.equals(wanted)) {
      counters.add((Counter) metric);
    }
  }

  @Override
  public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {}

  @Override
  public void open(MetricConfig config) {}

  @Override
  public void close() {}
}
