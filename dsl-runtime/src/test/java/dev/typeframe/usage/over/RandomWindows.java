package dev.typeframe.usage.over;

import static dev.typeframe.Functions.CURRENT_RANGE;
import static dev.typeframe.Functions.CURRENT_ROW;
import static dev.typeframe.Functions.UNBOUNDED_RANGE;
import static dev.typeframe.Functions.UNBOUNDED_ROW;
import static dev.typeframe.Functions.allRows;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.denseRank;
import static dev.typeframe.Functions.following;
import static dev.typeframe.Functions.partitionBy;
import static dev.typeframe.Functions.preceding;
import static dev.typeframe.Functions.rank;
import static dev.typeframe.Functions.rowNumber;

import dev.typeframe.expr.Column;
import dev.typeframe.expr.FrameBoundary;
import dev.typeframe.expr.OverWindow;
import dev.typeframe.expr.SortOrder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Makes OVER expressions on {@link Readings} whose result does not depend on the order of ties. */
final class RandomWindows {
  private final SplittableRandom random;

  /** An expression for both engines. In a function, the SQL has a place for the window. */
  record Both(Column column, String sql) {}

  private record Window(OverWindow<Object> window, String sql) {}

  private record Bound(FrameBoundary boundary, String sql) {}

  RandomWindows(SplittableRandom random) {
    this.random = random;
  }

  static List<Both> aggregates() {
    Column level = col("level");
    return List.of(
        new Both(count().dynamic(), "count(*) %s"),
        new Both(level.count(), "count(level) %s"),
        new Both(level.mod(7).countDistinct(), "count(DISTINCT level %% 7) %s"),
        new Both(level.sum(), "sum(level) %s"),
        new Both(col("ratio").sum(), "sum(ratio) %s"),
        new Both(col("price").sum(), "sum(price) %s"),
        new Both(level.avg(), "avg(level) %s"),
        new Both(col("ratio").min(), "min(ratio) %s"),
        new Both(col("site").max(), "max(site) %s"),
        new Both(col("id").where(level.gt(0)).max(), "max(CASE WHEN level > 0 THEN id END) %s"),
        new Both(level.minBy(col("id")), "arg_min(level, id) FILTER (level IS NOT NULL) %s"),
        new Both(level.gt(0).all(), "bool_and(level > 0) %s"),
        new Both(level.variance(), "var_samp(level) %s"),
        new Both(col("ratio").populationStddev(), "stddev_pop(ratio) %s"),
        new Both(level.median(), "median(level) %s"),
        new Both(col("ratio").percentile(0.9), "quantile_cont(ratio, 0.9) %s"),
        new Both(level.max().minus(level.min()), "max(level) %1$s - min(level) %1$s"));
  }

  /** Returns several functions that share a partition and an order. */
  List<Both> next(boolean runningOnly) {
    String partition = pick(List.of("", "site", "site", "taken"));
    String key = pick(List.of("level", "ratio", "price", "seen", "taken", "site"));
    SortOrder<Object> order = random.nextBoolean() ? col(key).asc() : col(key).desc();
    order = random.nextBoolean() ? order.nullsFirst() : order;
    boolean total = random.nextBoolean();
    OverWindow<Object> all = partition.isEmpty() ? allRows() : partitionBy(partition);
    Window window =
        new Window(
            total ? all.orderBy(order, col("id")) : all.orderBy(order),
            (partition.isEmpty() ? "" : "PARTITION BY " + partition)
                + " ORDER BY "
                + key
                + (order.isDescending() ? " DESC" : "")
                + (order.isNullsFirst() ? " NULLS FIRST" : " NULLS LAST")
                + (total ? ", id" : ""));
    List<Both> functions = new ArrayList<>();
    functions.add(over(total ? pick(positional(runningOnly)) : pick(rankings()), window));
    for (int i = 0; i < 3; i++) {
      boolean unframed = runningOnly || random.nextInt(6) == 0;
      functions.add(
          over(pick(aggregates()), unframed ? window : total ? rows(window) : range(window, key)));
    }
    return functions;
  }

  private static List<Both> rankings() {
    return List.of(
        new Both(rank().dynamic(), "rank() %s"),
        new Both(denseRank().dynamic(), "dense_rank() %s"));
  }

  private static List<Both> positional(boolean runningOnly) {
    Both numbered = new Both(rowNumber().dynamic(), "row_number() %s");
    return runningOnly
        ? List.of(numbered)
        : List.of(
            numbered,
            new Both(col("site").lag(), "lag(site) %s"),
            new Both(col("level").lag(3, -1), "lag(level, 3, -1) %s"),
            new Both(col("price").lead(2), "lead(price, 2) %s"),
            new Both(col("id").lead(1, -1), "lead(id, 1, -1) %s"));
  }

  private static Both over(Both function, Window window) {
    return new Both(
        function.column.over(window.window), function.sql.formatted("OVER (" + window.sql + ")"));
  }

  private Window rows(Window window) {
    int before = random.nextInt(1, 9);
    int after = random.nextInt(1, 9);
    Bound lower =
        bound(
            UNBOUNDED_ROW,
            CURRENT_ROW,
            new Bound(preceding(before), before + " PRECEDING"),
            "PRECEDING");
    Bound upper =
        bound(
            UNBOUNDED_ROW,
            CURRENT_ROW,
            new Bound(following(after), after + " FOLLOWING"),
            "FOLLOWING");
    return new Window(
        window.window.rows(lower.boundary, upper.boundary),
        window.sql + " ROWS BETWEEN " + lower.sql + " AND " + upper.sql);
  }

  private Window range(Window window, String key) {
    Bound lower = bound(UNBOUNDED_RANGE, CURRENT_RANGE, distance(key, true), "PRECEDING");
    Bound upper = bound(UNBOUNDED_RANGE, CURRENT_RANGE, distance(key, false), "FOLLOWING");
    return new Window(
        window.window.range(lower.boundary, upper.boundary),
        window.sql + " RANGE BETWEEN " + lower.sql + " AND " + upper.sql);
  }

  private Bound distance(String key, boolean before) {
    int steps = random.nextInt(12);
    String side = before ? " PRECEDING" : " FOLLOWING";
    if (key.equals("site")) {
      return new Bound(CURRENT_RANGE, "CURRENT ROW");
    }
    if (key.equals("seen") || key.equals("taken")) {
      String text = key.equals("seen") ? steps * 250 + " microseconds" : steps + " days";
      return new Bound(
          before ? preceding(text) : following(text), "INTERVAL '" + text + "'" + side);
    }
    BigDecimal amount =
        key.equals("level") ? BigDecimal.valueOf(steps) : BigDecimal.valueOf(steps * 25L, 2);
    return new Bound(before ? preceding(amount) : following(amount), amount + side);
  }

  private Bound bound(FrameBoundary unbounded, FrameBoundary current, Bound distance, String side) {
    return pick(
        List.of(
            new Bound(unbounded, "UNBOUNDED " + side),
            new Bound(current, "CURRENT ROW"),
            distance,
            distance));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
