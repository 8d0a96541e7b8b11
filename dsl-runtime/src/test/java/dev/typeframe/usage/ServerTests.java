package dev.typeframe.usage;

import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips the tests tagged "server", and says so, unless {@code tools/with-postgres} runs them. */
public final class ServerTests implements ExecutionCondition {
  /** The variable that holds the address of the throw-away server, with its login. */
  public static final String POSTGRES_URL = "TYPEFRAME_POSTGRES";

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext test) {
    if (!test.getTags().contains("server") || System.getenv(POSTGRES_URL) != null) {
      return ConditionEvaluationResult.enabled(null);
    }
    String reason = "it needs an installed server or tool; .ci/run runs it";
    System.out.printf("Skipped %s: %s.%n", test.getDisplayName(), reason);
    return ConditionEvaluationResult.disabled(reason);
  }
}
