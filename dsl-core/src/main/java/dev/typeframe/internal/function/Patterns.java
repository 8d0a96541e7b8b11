package dev.typeframe.internal.function;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Kernel;
import dev.typeframe.internal.expression.Operation;
import dev.typeframe.types.DataType;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** LIKE and regular expressions. A regular expression is a constant, compiled with the plan. */
public final class Patterns {
  /** Text, a pattern, and optionally a constant escape character. */
  public static final Operation LIKE = new Definition("like", 2, 3, Patterns::like);

  public static final Operation MATCHES = test("matches");
  public static final Operation CONTAINS_MATCH = test("containsMatch");

  /** Text, a regular expression, and optionally the constant number of a group. */
  public static final Operation EXTRACT = extraction("extract", DataType.STRING.orNull());

  public static final Operation EXTRACT_ALL =
      extraction("extractAll", DataType.list(DataType.STRING));

  /** Text, a regular expression, and a constant replacement in which $1 is a group. */
  public static final Operation REPLACE_ALL = Definition.of("replaceAll", 3, Patterns::replaceAll);

  private Patterns() {}

  private static Expression like(Arguments use) {
    Expression text = use.text(0);
    Expression written = use.text(1);
    String escape = use.size() == 3 ? use.constantText(2) : "";
    if (use.size() == 3 && TextKernels.length(escape) != 1) {
      throw use.refuse("the escape must be one character");
    }
    if (use.value(1).isEmpty()) {
      Kernel kernel = Kernel.of(LikePattern.class, "matchesWritten").withContext(escape);
      return use.call(kernel.failing(!escape.isEmpty()), DataType.BOOLEAN, text, written);
    }
    LikePattern pattern = use.checked(() -> LikePattern.parse(use.constantText(1), escape));
    List<String> pieces = pattern.pieces();
    if (!pattern.hasSingleWildcard()) {
      if (pieces.size() == 1) {
        return simpler(Comparisons.EQ, pieces.get(0), use);
      }
      if (pieces.size() == 2 && pieces.get(1).isEmpty()) {
        return simpler(Texts.STARTS_WITH, pieces.get(0), use);
      }
      if (pieces.size() == 2 && pieces.get(0).isEmpty()) {
        return simpler(Texts.ENDS_WITH, pieces.get(1), use);
      }
    }
    Kernel kernel = Kernel.of(LikePattern.class, "matches").withContext(pattern);
    return use.callShowing(written, kernel, DataType.BOOLEAN, text);
  }

  private static Expression simpler(Operation operation, String piece, Arguments use) {
    return operation.apply(List.of(use.text(0), Constants.of(piece)), use.scope());
  }

  private static Operation test(String name) {
    return Definition.of(name, 2, use -> call(regex(use), DataType.BOOLEAN, use));
  }

  private static Operation extraction(String name, DataType result) {
    return new Definition(
        name,
        2,
        3,
        use -> {
          Regex regex = regex(use);
          long group = use.size() == 3 ? use.constantInteger(2) : 0;
          if (group < 0 || group > regex.groupCount()) {
            throw use.refuse("the groups run from 0 to " + regex.groupCount());
          }
          return call(regex, result, use, Constants.of(group));
        });
  }

  private static Expression replaceAll(Arguments use) {
    Regex regex = regex(use);
    String replacement = use.constantText(2);
    use.checked(() -> regex.tryReplacement(replacement));
    return call(regex, DataType.STRING, use, use.get(2));
  }

  private static Regex regex(Arguments use) {
    try {
      return new Regex(Pattern.compile(use.constantText(1)));
    } catch (PatternSyntaxException e) {
      throw use.refuse("the regular expression is not valid (" + e.getDescription() + ")");
    }
  }

  private static Expression call(Regex regex, DataType result, Arguments use, Expression... more) {
    Kernel kernel =
        Kernel.of(Regex.class, use.name()).withContext(regex).failing(regex.mayRecurse());
    Expression[] operands =
        Stream.concat(Stream.of(use.text(0)), Stream.of(more)).toArray(Expression[]::new);
    return use.callShowing(use.get(1), kernel, result, operands);
  }
}
