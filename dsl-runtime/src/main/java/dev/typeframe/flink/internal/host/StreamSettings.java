package dev.typeframe.flink.internal.host;

import java.time.Duration;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** How the job of an action in streaming mode differs from one in batch mode. */
final class StreamSettings {
  /** Rows wait this long, at most, for a network buffer to fill. */
  private static final Duration BUFFER_TIMEOUT = Duration.ofMillis(10);

  private StreamSettings() {}

  static StreamExecutionEnvironment applyTo(StreamExecutionEnvironment environment) {
    Configuration settings = new Configuration();
    settings.set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.STREAMING);
    settings.set(
        ExecutionOptions.BUFFER_TIMEOUT,
        environment
            .getConfiguration()
            .getOptional(ExecutionOptions.BUFFER_TIMEOUT)
            .orElse(BUFFER_TIMEOUT));
    // The caller has already seen rows that a restarted job would give again.
    settings.set(RestartStrategyOptions.RESTART_STRATEGY, "none");
    environment.configure(settings);
    return environment;
  }
}
