package dev.typeframe.internal.optimizer;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.internal.optimizer.Fixtures.costlyTable;
import static dev.typeframe.internal.optimizer.Fixtures.eq;
import static dev.typeframe.internal.optimizer.Fixtures.gt;
import static dev.typeframe.internal.optimizer.Fixtures.inner;
import static dev.typeframe.internal.optimizer.Fixtures.optimize;
import static dev.typeframe.internal.optimizer.Fixtures.plus;
import static dev.typeframe.internal.optimizer.Fixtures.project;
import static dev.typeframe.internal.optimizer.Fixtures.table;
import static dev.typeframe.internal.optimizer.Fixtures.union;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.plan.Filter;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Project;
import dev.typeframe.internal.plan.Scan;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Plans that would not finish if a rule walked every path or inlined without bound. */
class LargePlansTest {
  private static final int LEVELS = 60;

  private final Scan table = costlyTable("t", "a", "b");

  private static void assertStaysSmall(PlanNode plan, int mostNodes) {
    PlanNode optimized = optimize(plan);
    assertThat(Plans.bottomUp(optimized).size()).isAtMost(mostNodes);
    assertThat(new Estimator().bytes(optimized)).isFinite();
  }

  @Test
  void aFrameUnitedWithItselfStaysShared() {
    PlanNode plan = table;
    for (int i = 0; i < LEVELS; i++) {
      plan = union(new Filter(plan, gt("a", i)), new Filter(plan, gt("b", i)));
    }
    assertStaysSmall(plan, 6 * LEVELS);
  }

  @Test
  void aFrameJoinedWithItselfStaysShared() {
    PlanNode plan = table;
    for (int i = 0; i < LEVELS; i++) {
      PlanNode joined = inner(plan, project(plan, "x", "a", "y", "b"), eq("a", "x"));
      plan = project(joined, "a", "a", "b", plus("b", "y"));
    }
    assertStaysSmall(new Filter(plan, eq("a", 1)), 6 * LEVELS);
  }

  @Test
  void aColumnDoubledAgainAndAgainIsNotInlined() {
    PlanNode plan = table;
    for (int i = 0; i < LEVELS; i++) {
      plan = project(plan, "a", plus("a", "a"));
    }
    assertStaysSmall(new Filter(plan, gt("a", 0)), 2 * LEVELS);
  }

  @Test
  void hundredsOfStepsOverAThousandColumnsCollapse() {
    String[] names = IntStream.range(0, 1000).mapToObj(i -> "c" + i).toArray(String[]::new);
    PlanNode plan = table("wide", names);
    for (int i = 0; i < 300; i++) {
      Map<String, Expression> columns = Project.identity(plan.rowType());
      columns.put(names[i], plus(names[i], 1));
      plan = new Filter(Project.of(plan, columns), gt(names[i], 0));
    }
    assertStaysSmall(plan, 3);
  }

  @Test
  void hundredsOfJoinsAreOrderedInParts() {
    PlanNode plan = table;
    for (int i = 0; i < 200; i++) {
      plan = inner(plan, table("d" + i, 10 + i, row -> List.of(row), "k" + i), eq("a", "k" + i));
    }
    assertStaysSmall(plan, 600);
  }
}
