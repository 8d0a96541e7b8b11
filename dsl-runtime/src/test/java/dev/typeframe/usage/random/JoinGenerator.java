package dev.typeframe.usage.random;

import dev.typeframe.DataFrame;
import dev.typeframe.JoinType;
import dev.typeframe.types.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Joins two tables, whose column names all differ, in any of the ways there are. */
final class JoinGenerator {
  static final List<JoinType> TYPES =
      List.of(
          JoinType.INNER,
          JoinType.INNER,
          JoinType.LEFT,
          JoinType.RIGHT,
          JoinType.FULL,
          JoinType.SEMI,
          JoinType.ANTI);

  private final Dice dice;
  private final Script script;
  private final Table left;
  private final Table right;
  private final JoinType type;
  private final ExpressionGenerator expressions;

  JoinGenerator(Dice dice, Script script, Table left, Table right) {
    this(dice, script, left, right, dice.pick(TYPES));
  }

  JoinGenerator(Dice dice, Script script, Table left, Table right, JoinType type) {
    this.dice = dice;
    this.script = script;
    this.left = left;
    this.right = right;
    this.type = type;
    this.expressions =
        new ExpressionGenerator(dice, left.frame().crossJoin(right.frame()), bothSides());
  }

  private record Pair(Operand left, Operand right) {}

  Table join() {
    List<Pair> keys = dice.some(comparablePairs(), 2);
    if (keys.isEmpty() || dice.oneIn(5)) {
      return onCondition(
          keys.isEmpty() || dice.oneIn(2)
              ? expressions.condition(dice.below(3))
              : expressions.compare(keys.get(0).left(), keys.get(0).right()));
    }
    Operand equal = keys.stream().map(this::equality).reduce(this::and).orElseThrow();
    return switch (dice.below(5)) {
      case 0 -> onName(keys.get(0));
      case 1, 2 -> onCondition(and(equal, expressions.condition(1)));
      default -> onCondition(equal);
    };
  }

  private List<Pair> comparablePairs() {
    List<Pair> pairs = new ArrayList<>();
    for (Operand a : left.columns(kind -> kind != Kind.MAP)) {
      for (Operand b : right.columns()) {
        if (family(a).equals(family(b))) {
          pairs.add(new Pair(a, b));
        }
      }
    }
    return pairs;
  }

  private static String family(Operand column) {
    Kind kind = column.kind();
    if (kind.isNumeric()) {
      return kind.isFloating() ? "floating" : "exact";
    }
    return kind == Kind.LIST ? "list of " + column.type().element().kind() : kind.name();
  }

  private Operand equality(Pair key) {
    return expressions.make(
        key.left().column().eq(key.right().column()), "%s = %s", key.left(), key.right());
  }

  Operand and(Operand a, Operand b) {
    return expressions.make(a.column().and(b.column()), "%s AND %s", a, b);
  }

  Table onCondition(Operand condition) {
    return step(left.frame().join(right.frame(), type, condition.column()), bothSides(), condition);
  }

  private Table onName(Pair key) {
    String name = key.left().column().toString();
    DataFrame renamed = right.frame().rename(key.right().column().toString(), name);
    List<Object> columns = new ArrayList<>();
    for (Operand column : bothSides()) {
      if (column.sql().equals(key.left().sql())) {
        columns.add(
            switch (type) {
              case RIGHT -> key.right();
              case FULL -> "coalesce(" + key.left() + ", " + key.right() + ")";
              default -> column;
            });
      } else if (!column.sql().equals(key.right().sql())) {
        columns.add(column);
      }
    }
    return step(left.frame().join(renamed, type, name), columns, equality(key));
  }

  /** Spells out each kind of join by its definition, so that any condition is allowed. */
  private Table step(DataFrame joined, List<?> columns, Operand condition) {
    if (type == JoinType.SEMI || type == JoinType.ANTI) {
      return script.step(
          joined, "SELECT * FROM %s", rowsOf(left, type == JoinType.SEMI, condition));
    }
    String select = "SELECT " + Script.list(columns) + " FROM ";
    String query = select + left.name() + ", " + right.name() + " WHERE " + opaque(condition);
    if (type == JoinType.LEFT || type == JoinType.FULL) {
      query += " UNION ALL " + select + padded(left, right, condition);
    }
    if (type == JoinType.RIGHT || type == JoinType.FULL) {
      query += " UNION ALL " + select + padded(right, left, condition);
    }
    return script.step(joined, "%s", query);
  }

  private String padded(Table kept, Table missing, Operand condition) {
    return "%s LEFT JOIN %s ON false".formatted(rowsOf(kept, false, condition), missing.name());
  }

  private String rowsOf(Table side, boolean matched, Operand condition) {
    return "(SELECT * FROM %1$s WHERE rowid %2$s (SELECT %1$s.rowid FROM %3$s, %4$s WHERE %5$s)) %1$s"
        .formatted(
            side.name(), matched ? "IN" : "NOT IN", left.name(), right.name(), opaque(condition));
  }

  /** Keeps DuckDB from choosing a join algorithm, so that it tests each pair. */
  private static String opaque(Operand condition) {
    return "coalesce(" + condition + ", false)";
  }

  private List<Operand> bothSides() {
    return Stream.concat(left.columns().stream(), right.columns().stream()).toList();
  }
}
