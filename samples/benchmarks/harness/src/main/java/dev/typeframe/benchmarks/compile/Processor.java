package dev.typeframe.benchmarks.compile;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** The two processors, and the source that declares the same value class to each. */
enum Processor {
  TYPEFRAME("dev.typeframe.processor.SchemaProcessor", "%sFrame.class"),
  AUTO_VALUE("com.google.auto.value.processor.AutoValueProcessor", "AutoValue_%s$Builder.class");

  private static final List<String> TYPES =
      List.of("long", "String", "int", "double", "java.time.Instant", "boolean");

  final String className;
  private final String product;

  Processor(String className, String product) {
    this.className = className;
    this.product = product;
  }

  /** A class file that exists only if the processor did its work on the named class. */
  String product(String name) {
    return product.formatted(name);
  }

  String source(String name, int width) {
    return switch (this) {
      case TYPEFRAME ->
          """
          package model;

          @dev.typeframe.Schema
          public record %s(%s) {}
          """
              .formatted(name, members(width, "%s %s", ", "));
      case AUTO_VALUE ->
          """
          package model;

          import com.google.auto.value.AutoValue;

          @AutoValue
          public abstract class %1$s {
            %2$s

            public static Builder builder() {
              return new AutoValue_%1$s.Builder();
            }

            @AutoValue.Builder
            public abstract static class Builder {
              %3$s

              public abstract %1$s build();
            }
          }
          """
              .formatted(
                  name,
                  members(width, "public abstract %s %s();", "\n"),
                  members(width, "public abstract Builder %2$s(%1$s value);", "\n"));
    };
  }

  private static String members(int width, String pattern, String separator) {
    return IntStream.range(0, width)
        .mapToObj(i -> pattern.formatted(TYPES.get(i % TYPES.size()), "field" + i))
        .collect(joining(separator));
  }
}
