package dev.typeframe.internal.optimizer;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.internal.optimizer.Fixtures.optimize;
import static dev.typeframe.internal.optimizer.Fixtures.show;

import dev.typeframe.internal.plan.PlanNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OptimizerPropertyTest {
  private static final int PLANS = Integer.getInteger("plans", 3000);

  @Test
  void randomPlansKeepTheirRowsAndOrderAndGainNoError() {
    for (int seed = 0; seed < PLANS; seed++) {
      PlanNode plan = new RandomPlans(seed).plan(2 + seed % 14);
      try {
        List<Map<String, Object>> expected = new Evaluator().rows(plan);
        List<Map<String, Object>> actual = new Evaluator().rows(optimize(plan));
        if (RandomPlans.isOrdered(plan)) {
          assertThat(actual).isEqualTo(expected);
        } else {
          assertThat(actual).containsExactlyElementsIn(expected);
        }
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("Seed " + seed + ": " + show(plan), e);
      }
    }
  }
}
