package dev.typeframe.benchmarks.flink;

import static java.util.Objects.requireNonNull;

import dev.typeframe.benchmarks.streams.SharedCluster;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.Configuration;

/** Flink's settings for batch queries on one machine. */
final class FlinkSettings {
  private static final String FUSION = "table.exec.operator-fusion-codegen.enabled";

  /** Flink's fused code for these queries does not compile. */
  private static final Set<String> BROKEN_BY_FUSION = Set.of("q14", "q21");

  /** The settings that help some queries and hurt others. */
  private static final Map<String, Map<String, String>> SWITCHES =
      Map.of(
          "fusion",
          Map.of(FUSION, "true"),
          "filters",
          Map.of(
              "table.optimizer.runtime-filter.enabled",
              "true",
              "table.optimizer.runtime-filter.max-build-data-size",
              "24m",
              "table.optimizer.runtime-filter.min-probe-data-size",
              "32m"),
          "reorder",
          Map.of("table.optimizer.join-reorder-enabled", "true"),
          // Otherwise the files' own rougher estimates replace the catalog's under a filter.
          "statistics",
          Map.of("table.optimizer.source.report-statistics-enabled", "false"),
          "pipelined",
          Map.of(
              "execution.batch-shuffle-mode", "ALL_EXCHANGES_PIPELINED",
              "jobmanager.scheduler", "Default"),
          "local",
          Map.of("execution.target", "local"));

  private FlinkSettings() {}

  static Configuration job(String query, int parallelism, Set<String> switches) {
    Configuration settings = SharedCluster.onLoopback();
    settings.setString("execution.attached", "true");
    settings.setString("execution.runtime-mode", "BATCH");
    settings.setString("parallelism.default", Integer.toString(parallelism));
    settings.setString("pipeline.object-reuse", "true");
    settings.setString("table.optimizer.join.broadcast-threshold", Integer.toString(32 << 20));
    settings.setString("table.exec.spill-compression.enabled", "false");
    settings.setString("collect-sink.batch-size.max", "8m");
    switches.forEach(name -> requireNonNull(SWITCHES.get(name)).forEach(settings::setString));
    if (BROKEN_BY_FUSION.contains(query)) {
      settings.removeKey(FUSION);
    }
    return settings;
  }
}
