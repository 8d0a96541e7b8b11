package dev.typeframe.internal.time;

import dev.typeframe.internal.expression.OverFunction;
import dev.typeframe.internal.plan.LatePolicy;
import dev.typeframe.internal.plan.Over;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.ProcessingTime;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * When streaming mode gives the rows of an {@link Over}. If watermarks close its partitions (see
 * {@link Analysis#closing}), it is then. Otherwise, if it runs forward along event time, it is as
 * the watermark passes each row. Any other waits for the end of its input, which must have one.
 */
public record OverTiming(Analysis analysis) {

  /** Returns the step with its late rows taken out, if it then need not wait for the end. */
  public PlanNode guarded(Over over) {
    PlanNode closed = analysis.guarded(over);
    if (analysis.closing(closed).isPresent() || !runsForward(over)) {
      return closed;
    }
    Traits input = analysis.of(over.input());
    String column = over.order().get(0).column();
    if (input.isProcessingTime(column) && !input.isBounded()) {
      return over.withInputs(List.of(new ProcessingTime(over.input(), column, over.step())));
    }
    boolean decided =
        input.time(column).filter(time -> time.late() != LatePolicy.UNDECIDED).isPresent();
    return obstacle(over).isEmpty() && (decided || !input.isBounded())
        ? over.withInputs(List.of(analysis.onTime(over.input(), column, over.step())))
        : over;
  }

  /** Returns the event time along which the step gives its rows one after another, if it does. */
  public Optional<String> runningTime(Over over) {
    if (obstacle(over).isPresent()) {
      return Optional.empty();
    }
    String column = over.order().get(0).column();
    return analysis.of(over.input()).time(column).filter(TimeColumn::punctual).map(time -> column);
  }

  /** Returns how far back any of the frames reaches, if all of them are ranges of time. */
  public static Optional<Duration> reach(Collection<OverFunction> functions) {
    long nanos = 0;
    for (OverFunction function : functions) {
      if (!(function instanceof OverFunction.Framed framed)
          || framed.frame().byRows()
          || !(framed.frame().before() instanceof Long distance)) {
        return Optional.empty();
      }
      nanos = Math.max(nanos, distance);
    }
    return Optional.of(Duration.ofNanos(nanos));
  }

  boolean forgetsPartitions(Over over) {
    return runningTime(over).isPresent() && reach(over.functions().values()).isPresent();
  }

  static boolean keepsAllValues(OverFunction function) {
    if (!(function instanceof OverFunction.Framed framed) || framed.frame().before() != null) {
      return false;
    }
    return function instanceof OverFunction.Percentile
        || (function instanceof OverFunction.Aggregated aggregated
            && Analysis.keepsValues(aggregated.call(), false));
  }

  /** Returns why the step cannot run along event time, late rows aside, if it cannot. */
  Optional<String> obstacle(Over over) {
    if (runsForward(over)) {
      return analysis.of(over.input()).obstacle(over.order().get(0).column(), over.step());
    }
    String problem =
        over.functions().values().stream()
            .filter(function -> function.looksAhead() && !over.order().isEmpty())
            .findFirst()
            .map(function -> function + " needs rows that have yet to come")
            .orElse("its order does not start with ascending time");
    return Optional.of(
        ("%s cannot run on unbounded input, because %s. Order by event time or proctime() and look"
                + " only back, or assign windows first and partition by the window's end.")
            .formatted(over.step(), problem));
  }

  private static boolean runsForward(Over over) {
    return !over.order().isEmpty()
        && !over.order().get(0).descending()
        && over.functions().values().stream().noneMatch(OverFunction::looksAhead);
  }
}
