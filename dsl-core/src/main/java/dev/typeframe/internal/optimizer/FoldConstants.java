package dev.typeframe.internal.optimizer;

import dev.typeframe.error.DataException;
import dev.typeframe.internal.expression.Call;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Form;
import dev.typeframe.internal.expression.Interpreter;
import dev.typeframe.internal.expression.Literal;

/** Computes operations on constants. One that fails is left to fail if a row ever reaches it. */
final class FoldConstants extends ExpressionRule {
  @Override
  Expression rewrite(Expression expression) {
    if (!(expression instanceof Form || expression instanceof Call)
        || Expressions.isVolatile(expression)) {
      return expression;
    }
    for (Expression argument : expression.arguments()) {
      if (!(argument instanceof Literal)) {
        return expression;
      }
    }
    try {
      return new Literal(
          Interpreter.evaluate(expression, column -> null), expression.type().notNull());
    } catch (DataException e) {
      return expression;
    }
  }
}
