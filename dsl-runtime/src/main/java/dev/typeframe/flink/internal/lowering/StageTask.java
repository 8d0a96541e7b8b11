package dev.typeframe.flink.internal.lowering;

import dev.typeframe.flink.internal.stage.MemoryPool;
import dev.typeframe.flink.internal.stage.StageRun;
import dev.typeframe.flink.internal.stage.Step;
import dev.typeframe.flink.internal.stage.Workspace;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.RowType;
import java.util.List;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * A stage inside a Flink task: it spills to the task's temporary folders and emits to its output.
 */
record StageTask(StageRun run, Workspace workspace) {
  private static final ConfigOption<MemorySize> TASK_MEMORY =
      ConfigOptions.key("typeframe.task.memory").memoryType().noDefaultValue();

  static StageTask start(
      RowType input,
      List<Step> steps,
      Environment environment,
      Output<StreamRecord<Chunk>> output) {
    MemoryPool pool =
        environment
            .getJobConfiguration()
            .getOptional(TASK_MEMORY)
            .map(size -> new MemoryPool(size.getBytes()))
            .orElse(MemoryPool.SHARED);
    Workspace workspace =
        new Workspace(
            pool, () -> environment.getIOManager().createChannel().getPathFile().toPath());
    return new StageTask(
        new StageRun(input, steps, workspace, chunk -> output.collect(new StreamRecord<>(chunk))),
        workspace);
  }
}
