package dev.typeframe.internal.time;

import dev.typeframe.internal.expression.Call;
import dev.typeframe.internal.expression.ColumnRef;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Form;
import dev.typeframe.internal.expression.Literal;
import dev.typeframe.internal.function.TimeStep;
import dev.typeframe.internal.plan.Watermark;
import dev.typeframe.types.Field;
import dev.typeframe.types.Kind;
import dev.typeframe.types.RowType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds how far apart a condition lets two time columns be. */
final class TimeBounds {
  private final String left;
  private final String right;
  private @Nullable Duration lower;
  private @Nullable Duration upper;

  /** A sum of multiples of the two columns and a constant. */
  private record Sum(int lefts, int rights, Duration constant) {
    Sum plus(Sum other, int sign) {
      return new Sum(
          lefts + sign * other.lefts,
          rights + sign * other.rights,
          constant.plus(other.constant.multipliedBy(sign)));
    }
  }

  private TimeBounds(String left, String right) {
    this.left = left;
    this.right = right;
  }

  /** Returns the bounds on the right column minus the left, if the condition sets both. */
  static Optional<JoinTiming> between(String left, String right, Expression condition) {
    TimeBounds bounds = of(left, right, condition);
    return bounds.lower == null || bounds.upper == null
        ? Optional.empty()
        : Optional.of(new JoinTiming.Interval(left, right, bounds.lower, bounds.upper));
  }

  /** Returns the first of some columns by which a condition limits how late a time can be. */
  static Optional<JoinTiming.Expiry> expiry(RowType columns, String time, Expression condition) {
    Set<String> read = condition.columns();
    for (Field field : columns.fields()) {
      if (read.contains(field.name()) && Watermark.suits(field.type())) {
        Duration upper = of(field.name(), time, condition).upper;
        if (upper != null) {
          return Optional.of(new JoinTiming.Expiry(field.name(), upper));
        }
      }
    }
    return Optional.empty();
  }

  private static TimeBounds of(String left, String right, Expression condition) {
    TimeBounds bounds = new TimeBounds(left, right);
    Form.conjuncts(condition).forEach(bounds::narrow);
    return bounds;
  }

  private void narrow(Expression conjunct) {
    if (!(conjunct instanceof Form form && form.operator().isComparison())) {
      return;
    }
    Sum difference = combine(form.arguments(), -1);
    if (difference == null
        || Math.abs(difference.rights) != 1
        || difference.lefts != -difference.rights) {
      return;
    }
    Duration bound = difference.constant.multipliedBy(-difference.rights);
    if (!form.operator().holds(-difference.rights)
        && (lower == null || lower.compareTo(bound) < 0)) {
      lower = bound;
    }
    if (!form.operator().holds(difference.rights)
        && (upper == null || upper.compareTo(bound) > 0)) {
      upper = bound;
    }
  }

  private @Nullable Sum sum(Expression expression) {
    if (expression instanceof ColumnRef column) {
      int lefts = column.name().equals(left) ? 1 : 0;
      int rights = column.name().equals(right) ? 1 : 0;
      return lefts == rights ? null : new Sum(lefts, rights, Duration.ZERO);
    }
    if (expression instanceof Literal literal) {
      return literal.type().kind() == Kind.DURATION && literal.value() instanceof Long nanos
          ? new Sum(0, 0, Duration.ofNanos(nanos))
          : null;
    }
    if (!(expression instanceof Call call)) {
      return null;
    }
    return switch (call.kernel().method()) {
      case "plusNanos" -> combine(call.arguments(), 1);
      case "minusNanos", "elapsed" -> combine(call.arguments(), -1);
      case "plus" -> plusUnits(call);
      default -> null;
    };
  }

  /** Days and longer units differ in length from one date to another. */
  private @Nullable Sum plusUnits(Call call) {
    Sum start = sum(call.arguments().get(0));
    return start != null
            && call.kernel().context() instanceof TimeStep step
            && step.unit().isTimeBased()
            && call.arguments().get(1) instanceof Literal amount
            && amount.value() instanceof Long count
            && count == count.intValue()
        ? start.plus(new Sum(0, 0, Duration.of(count, step.unit())), 1)
        : null;
  }

  private @Nullable Sum combine(List<Expression> pair, int sign) {
    Sum first = sum(pair.get(0));
    Sum second = sum(pair.get(1));
    return first == null || second == null ? null : first.plus(second, sign);
  }
}
