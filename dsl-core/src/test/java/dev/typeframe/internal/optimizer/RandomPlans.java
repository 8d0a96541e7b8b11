package dev.typeframe.internal.optimizer;

import static dev.typeframe.internal.optimizer.Fixtures.and;
import static dev.typeframe.internal.optimizer.Fixtures.asText;
import static dev.typeframe.internal.optimizer.Fixtures.coalesce;
import static dev.typeframe.internal.optimizer.Fixtures.count;
import static dev.typeframe.internal.optimizer.Fixtures.eq;
import static dev.typeframe.internal.optimizer.Fixtures.expression;
import static dev.typeframe.internal.optimizer.Fixtures.gt;
import static dev.typeframe.internal.optimizer.Fixtures.isNull;
import static dev.typeframe.internal.optimizer.Fixtures.max;
import static dev.typeframe.internal.optimizer.Fixtures.not;
import static dev.typeframe.internal.optimizer.Fixtures.or;
import static dev.typeframe.internal.optimizer.Fixtures.over;
import static dev.typeframe.internal.optimizer.Fixtures.plus;
import static dev.typeframe.internal.optimizer.Fixtures.rowType;
import static dev.typeframe.internal.optimizer.Fixtures.test;
import static dev.typeframe.internal.optimizer.Fixtures.union;
import static dev.typeframe.internal.optimizer.Fixtures.when;

import dev.typeframe.error.DataException;
import dev.typeframe.internal.expression.AggregateCall;
import dev.typeframe.internal.expression.Call;
import dev.typeframe.internal.expression.ColumnRef;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Form;
import dev.typeframe.internal.expression.Form.Operator;
import dev.typeframe.internal.expression.Kernel;
import dev.typeframe.internal.expression.Literal;
import dev.typeframe.internal.frame.HiddenNames;
import dev.typeframe.internal.plan.Aggregate;
import dev.typeframe.internal.plan.Explode;
import dev.typeframe.internal.plan.Filter;
import dev.typeframe.internal.plan.Join;
import dev.typeframe.internal.plan.JoinKind;
import dev.typeframe.internal.plan.Limit;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Project;
import dev.typeframe.internal.plan.Scan;
import dev.typeframe.internal.plan.Sort;
import dev.typeframe.internal.plan.SortKey;
import dev.typeframe.internal.plan.TopN;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Makes plans whose rows are fully determined, over small tables that claim various sizes. */
public final class RandomPlans {
  private static final int MOST_ROWS = 60;
  private static final List<Operator> COMPARISONS =
      Arrays.stream(Operator.values()).filter(Operator::isComparison).toList();

  private final Random random;
  private final List<PlanNode> reusable = new ArrayList<>();
  private final Evaluator evaluator = new Evaluator();

  RandomPlans(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    for (int i = 0; i < 3; i++) {
      List<List<Object>> rows = new ArrayList<>();
      for (int row = random.nextInt(9); row > 0; row--) {
        rows.add(Arrays.asList(number(), number(), chance(4) ? null : number()));
      }
      long claimed = (long) Math.pow(100, random.nextInt(4));
      reusable.add(
          Scan.of(new FakeTable("t" + i, rowType("a", "b", "c?"), rows, claimed, chance(2))));
    }
  }

  public static List<Long> upTo(long count) {
    return LongStream.range(0, Math.min(count, 3)).boxed().toList();
  }

  /** Returns whether the plan's rows have an order. */
  static boolean isOrdered(PlanNode node) {
    if (node instanceof Filter || node instanceof Project || node instanceof Explode) {
      return isOrdered(node.inputs().get(0));
    }
    return node instanceof Sort || node instanceof Limit;
  }

  /** Returns a plan that runs without an error, although it has expressions that can fail. */
  PlanNode plan(int depth) {
    if (depth == 0) {
      return reusable.get(random.nextInt(chance(3) ? reusable.size() : 3));
    }
    PlanNode input = plan(depth - 1);
    PlanNode node = step(input, depth);
    try {
      int rows = evaluator.rows(node).size();
      if (rows > MOST_ROWS || (rows == 0 && !chance(8))) {
        return input;
      }
    } catch (DataException e) {
      return input;
    }
    reusable.add(node);
    return node;
  }

  private PlanNode step(PlanNode input, int depth) {
    RowType columns = input.rowType();
    return switch (random.nextInt(14)) {
      case 0, 1, 2 -> new Filter(input, condition(columns, 2));
      case 3, 4 -> projection(input);
      case 5 -> aggregate(input);
      case 6 -> {
        PlanNode other = new Filter(input, condition(columns, 1));
        yield union(chance(2) ? input : new Filter(input, condition(columns, 1)), other);
      }
      case 7 -> new Sort(input, everyColumn(columns));
      case 8 ->
          isOrdered(input)
              ? new Limit(input, random.nextInt(3), chance(5) ? Limit.ALL : random.nextInt(8))
              : new TopN(input, someNames(columns), everyColumn(columns), 1 + random.nextInt(3));
      case 9 -> {
        Kernel upTo = Kernel.of(RandomPlans.class, "upTo");
        Call list = Call.of("upTo", upTo, List.of(column(columns)), DataType.list(DataType.LONG));
        yield new Explode(input, list, new HiddenNames(columns.names()).next("e"));
      }
      default -> join(input, plan(random.nextInt(Math.min(depth, 4))));
    };
  }

  private PlanNode projection(PlanNode input) {
    Map<String, Expression> columns = new LinkedHashMap<>();
    Expression repeated = value(input.rowType(), 1);
    for (int i = random.nextInt(4); i >= 0; i--) {
      Expression computed = chance(2) ? plus(repeated, i) : value(input.rowType(), 2);
      columns.put("abcd".substring(i, i + 1), chance(3) ? computed : column(input.rowType()));
    }
    return Project.of(input, columns);
  }

  private PlanNode aggregate(PlanNode input) {
    List<String> keys = someNames(input.rowType());
    HiddenNames names = new HiddenNames(keys);
    Map<String, AggregateCall> calls = new LinkedHashMap<>();
    for (int i = keys.isEmpty() ? 0 : random.nextInt(3); i < 2; i++) {
      Expression argument = value(input.rowType(), 1);
      calls.put(names.next("b"), chance(2) ? count(argument) : max(argument));
    }
    return Aggregate.of(input, keys, calls);
  }

  private PlanNode join(PlanNode left, PlanNode other) {
    HiddenNames names = new HiddenNames(left.rowType().names());
    Map<String, Expression> renamed = new LinkedHashMap<>();
    for (Field field : other.rowType().fields()) {
      renamed.put(names.next(field.name()), ColumnRef.of(field));
    }
    PlanNode right = Project.of(other, renamed);
    List<Expression> conjuncts = new ArrayList<>();
    for (int i = chance(6) ? 0 : chance(4) ? 2 : 1; i > 0; i--) {
      conjuncts.add(eq(column(left.rowType()), column(right.rowType())));
    }
    if (chance(3)) {
      conjuncts.add(condition(left.rowType().concat(right.rowType()), 2));
    }
    JoinKind kind = chance(3) ? JoinKind.INNER : anyOf(List.of(JoinKind.values()));
    return Join.of(kind, left, right, Form.allOf(conjuncts));
  }

  private Expression condition(RowType columns, int depth) {
    return switch (random.nextInt(depth == 0 ? 5 : 12)) {
      case 0, 1 -> test(anyOf(COMPARISONS), column(columns), number());
      case 2 -> test(anyOf(COMPARISONS), value(columns, 1), value(columns, 1));
      case 3 -> eq(column(columns), column(columns));
      case 4 -> isNull(value(columns, 1));
      case 5 -> not(condition(columns, depth - 1));
      case 6 -> and(condition(columns, depth - 1), condition(columns, depth - 1));
      case 7 -> or(condition(columns, depth - 1), condition(columns, depth - 1));
      case 8 -> {
        Expression divisor = column(columns);
        yield and(gt(divisor, 0), gt(over(3, divisor), number()));
      }
      case 9 -> {
        Expression text = asText(value(columns, 1));
        yield or(eq(text, asText(number())), eq(text, asText(column(columns))));
      }
      case 10 -> gt(over(3, column(columns)), 0);
      default -> {
        Expression common = condition(columns, 0);
        yield or(and(common, condition(columns, 0)), and(condition(columns, 0), common));
      }
    };
  }

  private Expression value(RowType columns, int depth) {
    return switch (random.nextInt(depth == 0 ? 4 : 8)) {
      case 0, 1, 2 -> column(columns);
      case 3 -> chance(6) ? new Literal(null, DataType.LONG) : expression(number());
      case 4 -> plus(value(columns, depth - 1), value(columns, depth - 1));
      case 5 -> over(value(columns, depth - 1), value(columns, depth - 1));
      case 6 -> coalesce(value(columns, depth - 1), value(columns, depth - 1));
      default -> when(condition(columns, 0), value(columns, depth - 1), value(columns, depth - 1));
    };
  }

  private List<SortKey> everyColumn(RowType columns) {
    List<String> names = new ArrayList<>(columns.names());
    Collections.shuffle(names, random);
    return names.stream().map(name -> new SortKey(name, false, false)).toList();
  }

  private List<String> someNames(RowType columns) {
    return columns.names().stream().filter(name -> chance(2)).toList();
  }

  private Expression column(RowType columns) {
    return ColumnRef.of(anyOf(columns.fields()));
  }

  private <T> T anyOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Long number() {
    return (long) random.nextInt(4);
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }
}
