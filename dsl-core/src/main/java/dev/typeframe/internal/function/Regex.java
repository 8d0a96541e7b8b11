package dev.typeframe.internal.function;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled regular expression that is equal to others of the same text, and its kernels. */
public record Regex(Pattern pattern) implements Serializable {
  int groupCount() {
    return pattern.matcher("").groupCount();
  }

  /** Returns whether long text may exhaust the stack, which only a repeated group can do. */
  boolean mayRecurse() {
    return Stream.of(")*", ")+", "){").anyMatch(pattern.pattern()::contains);
  }

  /** Uses a replacement once, so that a mistake in it shows before any row does. */
  String tryReplacement(String replacement) {
    try {
      return Pattern.compile("|" + pattern.pattern()).matcher("").replaceFirst(replacement);
    } catch (IndexOutOfBoundsException e) {
      throw new IllegalArgumentException("the groups run from 0 to " + groupCount(), e);
    }
  }

  public static boolean matches(Regex regex, String text) {
    return regex.run(text, Matcher::matches);
  }

  public static boolean containsMatch(Regex regex, String text) {
    return regex.run(text, Matcher::find);
  }

  public static @Nullable String extract(Regex regex, String text, long group) {
    return regex
        .run(text, matcher -> Optional.of(matcher).filter(Matcher::find))
        .map(found -> found.group((int) group))
        .orElse(null);
  }

  public static List<?> extractAll(Regex regex, String text, long group) {
    return regex.run(
        text,
        matcher -> {
          List<String> found = new ArrayList<>();
          while (matcher.find()) {
            if (matcher.start((int) group) >= 0) {
              found.add(matcher.group((int) group));
            }
          }
          return found;
        });
  }

  public static String replaceAll(Regex regex, String text, String replacement) {
    return regex.run(text, matcher -> matcher.replaceAll(replacement));
  }

  private <T> T run(String text, Function<Matcher, T> work) {
    try {
      return work.apply(pattern.matcher(text));
    } catch (StackOverflowError e) {
      throw new IllegalArgumentException(
          "the text is too long for a repeated group; make the repetition possessive, as in (a|b)*+");
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Regex that && pattern.pattern().equals(that.pattern.pattern());
  }

  @Override
  public int hashCode() {
    return pattern.pattern().hashCode();
  }
}
