package dev.typeframe.internal.frame;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Scope;
import dev.typeframe.types.DataType;
import java.util.List;
import java.util.Optional;

/** Stands in for the function library until that exists. */
final class Fx {
  private Fx() {}

  static Expression sortable(Expression e) {
    return e;
  }

  static Expression least(Relation r, Expression a, Expression b) {
    throw new UnsupportedOperationException();
  }

  static Expression minus(Relation r, Expression a, Expression b) {
    throw new UnsupportedOperationException();
  }

  static Expression copies(Expression a) {
    throw new UnsupportedOperationException();
  }

  static Optional<DataType> commonType(DataType a, DataType b) {
    return Optional.of(a).filter(b::equals);
  }

  static Expression convert(Relation r, Expression a, DataType t) {
    throw new UnsupportedOperationException();
  }

  static Expression equal(Expression a, Expression b, Scope s) {
    throw new UnsupportedOperationException();
  }

  static Expression coalesce(Expression a, Expression b, Scope s) {
    throw new UnsupportedOperationException();
  }

  static Expression isNan(Relation r, Expression a) {
    throw new UnsupportedOperationException();
  }

  static Expression zip(List<Expression> a) {
    throw new UnsupportedOperationException();
  }

  static Expression elements(Expression a) {
    throw new UnsupportedOperationException();
  }

  static Expression orOneNull(Expression a) {
    throw new UnsupportedOperationException();
  }

  static Expression field(Expression a, int i) {
    throw new UnsupportedOperationException();
  }
}
