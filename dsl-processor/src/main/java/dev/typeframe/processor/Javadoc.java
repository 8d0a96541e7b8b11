package dev.typeframe.processor;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A record's doc comment, cut into its description and its {@code @param} tags. */
record Javadoc(String description, Map<String, String> parameters) {
  private static final Pattern BEFORE_TAG = Pattern.compile("(?m)^\\s*(?=@)");

  static Javadoc parse(@Nullable String comment) {
    String description = "";
    Map<String, String> parameters = new HashMap<>();
    for (String block : BEFORE_TAG.split(comment == null ? "" : harmless(comment), -1)) {
      String text = block.strip().lines().map(String::strip).collect(joining("\n"));
      String[] words = text.split("\\s+", 3);
      if (!text.startsWith("@")) {
        description += text;
      } else if (words.length == 3 && words[0].equals("@param")) {
        parameters.put(words[1], words[2]);
      }
    }
    return new Javadoc(description, parameters);
  }

  String parameter(String name) {
    return parameters.getOrDefault(name, "");
  }

  /** Escapes what would end the comment, or start a Unicode escape, once written out again. */
  private static String harmless(String comment) {
    return comment.replace("*/", "*&#47;").replace("\\u", "&#92;u");
  }
}
