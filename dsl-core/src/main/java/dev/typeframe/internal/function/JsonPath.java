package dev.typeframe.internal.function;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The way to one part of a JSON document, and the kernels that follow it.
 *
 * @param steps a {@code String} for each member's name, an {@code Integer} for each array index
 */
public record JsonPath(List<Object> steps) implements Serializable {
  private static final Pattern STEP =
      Pattern.compile("\\.([^.\\[\\]*]+)|\\['([^']*)']|\\[\"([^\"]*)\"]|\\[(\\d{1,9})]");

  static JsonPath parse(String path) {
    List<Object> steps = new ArrayList<>();
    Matcher step = STEP.matcher(path);
    int at = path.startsWith("$") ? 1 : 0;
    while (at > 0 && step.region(at, path.length()).lookingAt()) {
      for (int group = 1; group <= step.groupCount(); group++) {
        String found = step.group(group);
        if (found != null) {
          steps.add(group == step.groupCount() ? Integer.valueOf(found) : found);
        }
      }
      at = step.end();
    }
    if (at == 0 || at < path.length()) {
      throw new IllegalArgumentException("a path is $ followed by steps: .name, ['name'] or [0]");
    }
    return new JsonPath(List.copyOf(steps));
  }

  public static @Nullable String jsonQuery(JsonPath path, String json) {
    return JsonScanner.find(json, path.steps);
  }

  public static boolean jsonExists(JsonPath path, String json) {
    return jsonQuery(path, json) != null;
  }

  public static @Nullable String jsonValue(JsonPath path, String json) {
    String found = jsonQuery(path, json);
    if (found == null) {
      return null;
    }
    return switch (found.charAt(0)) {
      case '{', '[', 'n' -> null;
      case '"' -> JsonScanner.unquote(found);
      default -> found;
    };
  }

  public static boolean isJson(String text) {
    try {
      return JsonScanner.find(text, List.of()) != null;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
