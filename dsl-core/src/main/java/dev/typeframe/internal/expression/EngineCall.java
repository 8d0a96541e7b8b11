package dev.typeframe.internal.expression;

import dev.typeframe.internal.message.CallSite;
import dev.typeframe.types.DataType;
import java.util.List;

/**
 * One of the engine's own scalar functions, by name, with the result type that the user declared.
 */
public record EngineCall(String name, List<Expression> arguments, DataType type, CallSite site)
    implements Expression {
  public EngineCall {
    arguments = List.copyOf(arguments);
  }

  @Override
  public Expression withArguments(List<Expression> arguments) {
    return new EngineCall(name, arguments, type, site);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.engineCall(this);
  }

  @Override
  public String toString() {
    return Notation.prefix(name, arguments);
  }
}
