package dev.typeframe.internal.udf;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.user.RowCall;
import java.util.List;

/** A table function at one place in the user's program, before its arguments are resolved. */
public interface TableOperation {
  /** Returns the call for these arguments. Its reader is {@link Parameters}. */
  RowCall bind(List<Expression> arguments);
}
