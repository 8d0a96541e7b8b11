package dev.typeframe.internal.expression;

import dev.typeframe.internal.message.CallSite;
import dev.typeframe.types.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An OVER function inside an expression. It lasts only until its step is built, which moves it to a
 * plan node of its own.
 *
 * @param window null until {@code over} gives one
 */
public record OverCall(OverFunction function, @Nullable Window window) implements Expression {

  /** How the rows are divided and ordered, and where the user said so. */
  public record Window(
      List<Expression> partition, List<Expression> order, List<Direction> directions, CallSite site)
      implements Serializable {}

  /** How one key orders. */
  public record Direction(boolean descending, boolean nullsFirst) implements Serializable {}

  @Override
  public DataType type() {
    return function.type();
  }

  /** The function's arguments, then the partition's keys, then the order's. */
  @Override
  public List<Expression> arguments() {
    return window == null
        ? function.arguments()
        : Stream.of(function.arguments(), window.partition, window.order)
            .flatMap(List::stream)
            .toList();
  }

  @Override
  public Expression withArguments(List<Expression> arguments) {
    int own = function.arguments().size();
    OverFunction rewritten = function.withArguments(arguments.subList(0, own));
    if (window == null) {
      return new OverCall(rewritten, null);
    }
    int firstOrder = own + window.partition.size();
    return new OverCall(
        rewritten,
        new Window(
            arguments.subList(own, firstOrder),
            arguments.subList(firstOrder, arguments.size()),
            window.directions,
            window.site));
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.over(this);
  }

  @Override
  public String toString() {
    return function.toString();
  }
}
