package dev.typeframe.benchmarks.typeframe.untuned;

import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;

import dev.typeframe.DataFrame;
import dev.typeframe.benchmarks.typeframe.input.FileFrames;

/** The untuned set in the dynamic API. */
public final class DynamicUntunedQueries {
  private DynamicUntunedQueries() {}

  public static DataFrame build(String query, FileFrames files) {
    return switch (query) {
      case "text-keys" ->
          files
              .read("visits")
              .groupBy("page")
              .agg(count().as("hits"), col("dwell").sum().as("total"))
              .sort(col("total").desc(), col("page"))
              .limit(100);
      case "many-groups" ->
          files
              .read("readings")
              .groupBy("sensor")
              .agg(col("level").sum().as("total"))
              .groupBy("total")
              .agg(count().as("sensors"));
      case "skew" ->
          files
              .read("visits")
              .join(files.read("users"), col("visitor").eq(col("id")))
              .groupBy("tier")
              .agg(count().as("hits"), col("dwell").sum().as("total"));
      case "nulls" ->
          files
              .read("visits")
              .filter(col("amount").isNull().or(col("amount").gt(100)))
              .groupBy("country")
              .agg(
                  col("amount").count().as("purchases"),
                  col("amount").sum().as("total"),
                  col("amount").min().as("smallest"));
      case "wide" -> files.read("wide").filter(col("c0").lt(50));
      case "full-sort" -> files.read("users").sort("login", "id");
      case "million-rows" -> files.read("users").filter(col("tier").lt(5));
      default -> throw new IllegalArgumentException(query);
    };
  }
}
