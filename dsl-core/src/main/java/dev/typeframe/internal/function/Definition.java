package dev.typeframe.internal.function;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Operation;
import dev.typeframe.internal.expression.Scope;
import java.util.List;
import java.util.function.Function;

/** An operation that takes from {@code fewest} to {@code most} arguments. */
record Definition(String name, int fewest, int most, Function<Arguments, Expression> rule)
    implements Operation {
  static Operation of(String name, int count, Function<Arguments, Expression> rule) {
    return new Definition(name, count, count, rule);
  }

  static Operation atLeast(String name, int fewest, Function<Arguments, Expression> rule) {
    return new Definition(name, fewest, Integer.MAX_VALUE, rule);
  }

  @Override
  public Expression apply(List<Expression> values, Scope scope) {
    Arguments arguments = new Arguments(name, values, scope);
    if (values.size() < fewest || values.size() > most) {
      String upTo = most == Integer.MAX_VALUE ? " or more" : most > fewest ? " to " + most : "";
      throw arguments.refuse("the number of arguments must be " + fewest + upTo);
    }
    return rule.apply(arguments);
  }
}
