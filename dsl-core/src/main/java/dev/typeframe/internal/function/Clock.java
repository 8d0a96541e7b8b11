package dev.typeframe.internal.function;

import dev.typeframe.internal.expression.Call;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Kernel;
import dev.typeframe.types.DataType;
import java.time.Instant;
import java.util.List;

/** Processing time: what the clock says when a row passes. */
public final class Clock {
  public static final Expression NOW =
      new Call("proctime", Kernel.of(Clock.class, "now"), List.of(), DataType.INSTANT, null);

  private Clock() {}

  /** Returns whether the expression is {@link #NOW}, which differs from one reading to the next. */
  public static boolean isReadBy(Expression expression) {
    return expression instanceof Call call && call.kernel().owner() == Clock.class;
  }

  public static Instant now() {
    return Instant.ofEpochMilli(System.currentTimeMillis());
  }
}
