package dev.typeframe.flink.internal.lowering;

import dev.typeframe.flink.internal.host.Host;
import dev.typeframe.flink.internal.io.SplitSource;
import dev.typeframe.flink.internal.table.TableRoute;
import dev.typeframe.internal.engine.Engine;
import dev.typeframe.internal.optimizer.Estimator;
import dev.typeframe.internal.optimizer.Optimizer;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Scan;
import dev.typeframe.internal.value.ChunkReader;
import java.time.ZoneId;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Optimizes plans and runs them on a host. */
public final class FlinkEngine implements Engine, AutoCloseable {
  private final Host host;
  private final EngineSettings settings;

  public FlinkEngine(Host host, EngineSettings settings) {
    this.host = host;
    this.settings = settings;
  }

  @Override
  public ZoneId zone() {
    return settings.zone();
  }

  @Override
  public ChunkReader execute(PlanNode plan) {
    PlanNode optimized = Optimizer.optimize(plan, new Estimator());
    return host.run(environment -> tableRoute(environment).lower(optimized));
  }

  @Override
  public String explain(PlanNode plan) {
    PlanNode optimized = Optimizer.optimize(plan, new Estimator());
    return host.inspect(environment -> tableRoute(environment).explain(optimized));
  }

  private TableRoute tableRoute(StreamExecutionEnvironment environment) {
    return new TableRoute(
        environment,
        zone(),
        node -> node instanceof Scan scan ? SplitSource.read(environment, scan) : null);
  }

  @Override
  public void close() {
    host.close();
  }
}
