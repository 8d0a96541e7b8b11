package dev.typeframe.internal.expression;

import java.util.ArrayList;
import java.util.List;

/** An expression as written, in either tier, before its columns are looked up. */
public sealed interface Term {
  Expression resolve(Scope scope);

  static Term column(String name) {
    return new Name(name);
  }

  static Term of(Expression resolved) {
    return new Resolved(resolved);
  }

  static Term apply(Operation operation, Term... arguments) {
    return new Apply(operation, List.of(arguments));
  }

  /** A column, by name. */
  record Name(String name) implements Term {
    @Override
    public Expression resolve(Scope scope) {
      return ColumnRef.of(scope.columns().field(name));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** An expression that needs no looking up, such as a constant. */
  record Resolved(Expression expression) implements Term {
    @Override
    public Expression resolve(Scope scope) {
      return expression;
    }

    @Override
    public String toString() {
      return expression.toString();
    }
  }

  /** A function applied to arguments. */
  record Apply(Operation operation, List<Term> arguments) implements Term {
    public Apply {
      arguments = List.copyOf(arguments);
    }

    @Override
    public Expression resolve(Scope scope) {
      List<Expression> resolved = new ArrayList<>();
      for (Term argument : arguments) {
        resolved.add(argument.resolve(scope));
      }
      return operation.apply(resolved, scope);
    }

    @Override
    public String toString() {
      return Notation.of(operation.name(), arguments);
    }
  }
}
