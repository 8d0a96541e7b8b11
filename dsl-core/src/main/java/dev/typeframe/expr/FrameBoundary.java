package dev.typeframe.expr;

import static java.util.Objects.requireNonNull;

import dev.typeframe.error.PlanException;
import dev.typeframe.internal.function.WrittenFrame;
import dev.typeframe.internal.value.DurationText;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One end of an {@link OverWindow}'s frame. Get one from {@code Functions.preceding}, {@code
 * following} or the constants beside them. Immutable; it is checked when a window takes it.
 */
public final class FrameBoundary {
  /** The partition's first or last row, in {@code rows}. */
  public static final FrameBoundary UNBOUNDED_ROW = new FrameBoundary("UNBOUNDED_ROW", null);

  /** The current row, in {@code rows}. */
  public static final FrameBoundary CURRENT_ROW = new FrameBoundary("CURRENT_ROW", null);

  /** The partition's first or last row, in {@code range}. */
  public static final FrameBoundary UNBOUNDED_RANGE = new FrameBoundary("UNBOUNDED_RANGE", null);

  /** The current row and those that tie with it, in {@code range}. */
  public static final FrameBoundary CURRENT_RANGE = new FrameBoundary("CURRENT_RANGE", null);

  private static final String PRECEDING = "preceding";
  private static final String FOLLOWING = "following";

  private final String name;
  private final @Nullable Object distance;

  private FrameBoundary(String name, @Nullable Object distance) {
    this.name = name;
    this.distance = distance;
  }

  /** Takes a number, a {@code Duration} or its text, as {@code Functions.preceding} does. */
  public static FrameBoundary before(Object distance) {
    return new FrameBoundary(PRECEDING, requireNonNull(distance, "distance"));
  }

  /** Takes a number, a {@code Duration} or its text, as {@code Functions.following} does. */
  public static FrameBoundary after(Object distance) {
    return new FrameBoundary(FOLLOWING, requireNonNull(distance, "distance"));
  }

  static WrittenFrame frame(boolean byRows, FrameBoundary lower, FrameBoundary upper) {
    if (lower.name.equals(FOLLOWING)) {
      throw new PlanException(
          "A frame cannot start at " + lower + "; start at preceding(...) or a constant.");
    }
    if (upper.name.equals(PRECEDING)) {
      throw new PlanException(
          "A frame cannot end at " + upper + "; end at following(...) or a constant.");
    }
    return new WrittenFrame(byRows, lower.bound(byRows), upper.bound(byRows));
  }

  private @Nullable Object bound(boolean byRows) {
    if (distance != null) {
      return byRows ? rows(distance) : range(distance);
    }
    if (equals(byRows ? UNBOUNDED_ROW : UNBOUNDED_RANGE)) {
      return null;
    }
    if (equals(byRows ? CURRENT_ROW : CURRENT_RANGE)) {
      return WrittenFrame.CURRENT;
    }
    throw new PlanException(
        byRows
            ? this + " belongs in range; rows takes UNBOUNDED_ROW and CURRENT_ROW."
            : this + " belongs in rows; range takes UNBOUNDED_RANGE and CURRENT_RANGE.");
  }

  private BigDecimal rows(Object count) {
    if (!(count instanceof Long || count instanceof Integer)) {
      throw new PlanException(
          "rows takes a whole number of rows, not " + this + "; use range for a distance.");
    }
    if (((Number) count).longValue() < 1) {
      throw new PlanException(
          "rows takes at least 1 row, not " + this + "; CURRENT_ROW stands for none.");
    }
    return BigDecimal.valueOf(((Number) count).longValue());
  }

  private Object range(Object written) {
    Object length = written instanceof String text ? DurationText.parse(text) : written;
    if (length instanceof Duration duration && !duration.isNegative()) {
      return duration;
    }
    if (length instanceof Number number
        && Double.isFinite(number.doubleValue())
        && number.doubleValue() >= 0) {
      return new BigDecimal(number.toString());
    }
    throw new PlanException("range takes a finite distance of 0 or more, not " + this + ".");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FrameBoundary that
        && name.equals(that.name)
        && Objects.equals(distance, that.distance);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, distance);
  }

  @Override
  public String toString() {
    return distance == null ? name : name + "(" + distance + ")";
  }
}
