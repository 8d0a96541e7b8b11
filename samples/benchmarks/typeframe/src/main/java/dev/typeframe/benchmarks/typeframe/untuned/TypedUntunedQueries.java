package dev.typeframe.benchmarks.typeframe.untuned;

import static dev.typeframe.Functions.count;

import dev.typeframe.Schema;
import dev.typeframe.benchmarks.typeframe.input.FileFrames;
import dev.typeframe.typed.Frame;
import org.jspecify.annotations.Nullable;

/** The untuned set in the typed API. */
public final class TypedUntunedQueries {
  @Schema
  record User(long id, String login, int tier) {}

  @Schema
  record Visit(
      long visitor, String page, int dwell, @Nullable String country, @Nullable Long amount) {}

  @Schema
  record Reading(long sensor, int level) {}

  @Schema
  record PageUse(String page, long hits, long total) {}

  @Schema
  record SensorTotal(long total) {}

  @Schema
  record Frequency(long total, long sensors) {}

  @Schema
  record TierUse(int tier, long hits, long total) {}

  @Schema
  record Spending(
      @Nullable String country, long purchases, @Nullable Long total, @Nullable Long smallest) {}

  private TypedUntunedQueries() {}

  public static Frame<?, ?, ?, ?, ?, ?> build(String query, FileFrames files) {
    return switch (query) {
      case "text-keys" ->
          files
              .read(VisitFrame.SCHEMA, "visits")
              .groupBy(v -> v.page)
              .agg((page, v) -> PageUseFrame.row().page(page).hits(count()).total(v.dwell.sum()))
              .sort(p -> p.total.desc(), p -> p.page)
              .limit(100);
      case "many-groups" ->
          files
              .read(ReadingFrame.SCHEMA, "readings")
              .groupBy(r -> r.sensor)
              .agg((sensor, r) -> SensorTotalFrame.row().total(r.level.sum()))
              .groupBy(s -> s.total)
              .agg((total, s) -> FrequencyFrame.row().total(total).sensors(count()));
      case "skew" ->
          files
              .read(VisitFrame.SCHEMA, "visits")
              .join(files.read(UserFrame.SCHEMA, "users"), (v, u) -> v.visitor.eq(u.id))
              .groupBy((v, u) -> u.tier)
              .agg(
                  (tier, v, u) -> TierUseFrame.row().tier(tier).hits(count()).total(v.dwell.sum()));
      case "nulls" ->
          files
              .read(VisitFrame.SCHEMA, "visits")
              .filter(v -> v.amount.isNull().or(v.amount.gt(100)))
              .groupBy(v -> v.country)
              .agg(
                  (country, v) ->
                      SpendingFrame.row()
                          .country(country)
                          .purchases(v.amount.count())
                          .total(v.amount.sum())
                          .smallest(v.amount.min()));
      case "wide" -> files.read(WideFrame.SCHEMA, "wide").filter(w -> w.c0.lt(50));
      case "full-sort" -> files.read(UserFrame.SCHEMA, "users").sort(u -> u.login, u -> u.id);
      case "million-rows" -> files.read(UserFrame.SCHEMA, "users").filter(u -> u.tier.lt(5));
      default -> throw new IllegalArgumentException(query);
    };
  }
}
