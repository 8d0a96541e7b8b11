package dev.typeframe.flink.internal.stream;

import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Scan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Names the operators of a streaming job, which is how a savepoint finds their state. A name is a
 * kind of step and a number that counts only steps of that kind, such as {@code
 * typeframe-aggregate-2}, so editing steps of other kinds never changes it.
 */
public final class Uids {
  private final Set<String> taken = new HashSet<>();

  /** The names will differ from those that earlier frames have added to the environment. */
  public Uids(StreamExecutionEnvironment environment) {
    upstreamOf(environment.getTransformations(), Set.of())
        .forEach(step -> taken.add(withoutSuffix(String.valueOf(step.getUid()))));
  }

  /** A step of the Table route without state consists of helpers only. */
  private static String withoutSuffix(String uid) {
    return uid.replaceFirst("(-\\d+)-.*", "$1");
  }

  /** Adds the steps that a plan's sources borrow, so that later names differ from theirs too. */
  public static void reserveBorrowed(StreamExecutionEnvironment environment, PlanNode plan) {
    for (Scan scan : Scan.allIn(plan)) {
      if (scan.source() instanceof StreamSource source) {
        source.borrowedSteps().forEach(environment::addOperator);
      }
    }
  }

  /** Returns the name for the next step of a kind. Its helpers append a suffix to that. */
  public String next(String kind) {
    for (int number = 1; ; number++) {
      String uid = "typeframe-" + kind + "-" + number;
      if (taken.add(uid)) {
        return uid;
      }
    }
  }

  /** Returns some steps and all that feed them, short of a boundary, in a repeatable order. */
  public static List<Transformation<?>> upstreamOf(
      List<Transformation<?>> steps, Set<Transformation<?>> boundary) {
    Set<Transformation<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.addAll(boundary);
    List<Transformation<?>> found = new ArrayList<>();
    Deque<Transformation<?>> pending = new ArrayDeque<>(steps);
    for (Transformation<?> step = pending.poll(); step != null; step = pending.poll()) {
      if (seen.add(step)) {
        found.add(step);
        pending.addAll(step.getInputs());
      }
    }
    return found;
  }
}
