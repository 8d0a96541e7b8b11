package dev.typeframe.internal.optimizer;

import dev.typeframe.internal.plan.AsOfJoin;
import dev.typeframe.internal.plan.DeclareKey;
import dev.typeframe.internal.plan.LateRows;
import dev.typeframe.internal.plan.Limit;
import dev.typeframe.internal.plan.OnTime;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.ProcessingTime;
import dev.typeframe.internal.plan.TimeNode;
import dev.typeframe.internal.plan.Watermark;
import dev.typeframe.internal.plan.Window;
import dev.typeframe.internal.time.FixedWindows;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Rewrites a plan for batch mode, where no row is late and nothing waits for a watermark. */
final class Expansion implements TimeNode.TimeVisitor<PlanNode> {
  private final IdentityHashMap<PlanNode, PlanNode> results = new IdentityHashMap<>();

  /** Returns a plan with the same rows and no {@link TimeNode}. */
  PlanNode expand(PlanNode node) {
    PlanNode result = results.get(node);
    if (result == null) {
      List<PlanNode> inputs = new ArrayList<>();
      for (PlanNode input : node.inputs()) {
        inputs.add(expand(input));
      }
      result = Plans.withInputs(node, inputs);
      result = result instanceof TimeNode time ? time.acceptTime(this) : result;
      results.put(node, result);
    }
    return result;
  }

  @Override
  public PlanNode watermark(Watermark watermark) {
    return watermark.input();
  }

  @Override
  public PlanNode processingTime(ProcessingTime time) {
    return time.input();
  }

  @Override
  public PlanNode declareKey(DeclareKey key) {
    return key.input();
  }

  @Override
  public PlanNode onTime(OnTime check) {
    return check.input();
  }

  @Override
  public PlanNode lateRows(LateRows late) {
    return new Limit(late.input(), 0, 0);
  }

  @Override
  public PlanNode window(Window window) {
    return window.shape() instanceof Window.Fixed shape
        ? FixedWindows.expand(window, shape)
        : BoundedSessions.expand(window, (Window.Session) window.shape());
  }

  @Override
  public PlanNode asOfJoin(AsOfJoin join) {
    return BoundedAsOf.expand(join);
  }
}
