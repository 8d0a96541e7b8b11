package dev.typeframe.internal.frame;

import dev.typeframe.error.PlanException;
import dev.typeframe.internal.expression.ColumnRef;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Form;
import dev.typeframe.internal.function.Coercion;
import dev.typeframe.internal.message.Suggestions;
import dev.typeframe.internal.plan.AsOfJoin;
import dev.typeframe.internal.plan.Join;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Project;
import dev.typeframe.internal.time.Analysis;
import dev.typeframe.internal.time.Traits;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import java.util.ArrayList;
import java.util.List;

/** Builds the as-of join by event time. */
final class VersionedJoins {
  private VersionedJoins() {}

  /** Returns the rows of a join if each left row only sees the versions current at its time. */
  static PlanNode of(Join join, String leftTime, Analysis analysis) {
    Traits versions = analysis.of(join.right());
    String rightTime = versionTime(join, leftTime, versions);
    Join.Keys equalities = join.keys();
    HiddenNames names = new HiddenNames(join.rowType().names());
    KeyColumns left = new KeyColumns(join.left(), names);
    KeyColumns right = new KeyColumns(join.right(), names);
    List<String> leftKeys = new ArrayList<>();
    List<String> rightKeys = new ArrayList<>();
    List<String> uncovered = new ArrayList<>(versions.primaryKey());
    List<Expression> rest = new ArrayList<>();
    for (int i = 0; i < equalities.left().size(); i++) {
      Expression leftKey = equalities.left().get(i);
      Expression rightKey = equalities.right().get(i);
      if (rightKey instanceof ColumnRef column && uncovered.remove(column.name())) {
        DataType type = Coercion.commonType(List.of(leftKey.type(), column.type())).orElseThrow();
        leftKeys.add(left.add(converted(Windowing.ordered(leftKey, "joinAsOf"), type)));
        rightKeys.add(right.add(converted(rightKey, type)));
      } else {
        rest.add(Form.predicate(Form.Operator.EQ, List.of(leftKey, rightKey)));
      }
    }
    if (leftKeys.isEmpty() || !uncovered.isEmpty()) {
      throw new PlanException(
          versions.primaryKey().isEmpty()
              ? "joinAsOf needs to know what the right frame's rows are versions of; declare that"
                  + " with @PrimaryKey or withPrimaryKey."
              : "joinAsOf needs an equality on each column of the right frame's primary key, and"
                  + " has none on "
                  + Suggestions.list(uncovered)
                  + ".");
    }
    rest.add(equalities.rest());
    PlanNode joined =
        new AsOfJoin(
            join.kind(),
            analysis.onTime(left.plan(), leftTime, join.step()),
            analysis.onTime(right.plan(), rightTime, join.step()),
            leftKeys,
            rightKeys,
            leftTime,
            rightTime,
            Form.allOf(rest),
            join.step());
    return Project.onto(joined, join.rowType());
  }

  private static Expression converted(Expression key, DataType type) {
    return Coercion.convert(key, type.withNullable(key.type().isNullable()));
  }

  private static String versionTime(Join join, String leftTime, Traits versions) {
    String column =
        versions
            .declaredTime()
            .orElseThrow(
                () ->
                    new PlanException(
                        "joinAsOf needs to know when each row of the right frame took effect;"
                            + " declare that with @EventTime or withEventTime."));
    Field left = join.left().rowType().field(leftTime);
    Field right = join.right().rowType().field(column);
    if (!left.type().equals(right.type())) {
      throw new PlanException(
          "joinAsOf cannot compare %s with %s; cast one of them.".formatted(left, right));
    }
    return column;
  }
}
