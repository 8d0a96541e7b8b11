package dev.typeframe.usage.over;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.CURRENT_ROW;
import static dev.typeframe.Functions.UNBOUNDED_RANGE;
import static dev.typeframe.Functions.UNBOUNDED_ROW;
import static dev.typeframe.Functions.allRows;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.following;
import static dev.typeframe.Functions.orderBy;
import static dev.typeframe.Functions.partitionBy;
import static dev.typeframe.Functions.preceding;
import static dev.typeframe.Functions.rank;
import static dev.typeframe.Functions.rowNumber;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.DataFrame;
import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.expr.Column;
import dev.typeframe.expr.Expr;
import dev.typeframe.expr.FrameBoundary;
import dev.typeframe.expr.OverWindow;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Conformance;
import dev.typeframe.usage.Sessions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;

@Timeout(60)
final class OverTest {
  private static final OverWindow<Object> BY_ID = orderBy("id");

  private final DataFrame readings =
      Sessions.local().fromRows(Readings.SCHEMA, Readings.generate(new SplittableRandom(1), 5));

  /** Returns a frame of a column {@code id}, from 0, and a column {@code x}. */
  private static DataFrame values(DataType type, Object... values) {
    return Sessions.local()
        .fromRows(
            RowType.of(new Field("id", DataType.INT), new Field("x", type)),
            IntStream.range(0, values.length).mapToObj(id -> Row.of(id, values[id])).toList());
  }

  private static List<Object> results(DataFrame frame, Expr<?, ?> function) {
    return Conformance.rows(frame.withColumn("result", function).sort("id")).stream()
        .map(row -> row.get("result"))
        .toList();
  }

  private static void assertRefused(String message, Executable call) {
    assertThat(assertThrows(PlanException.class, call)).hasMessageThat().contains(message);
  }

  @Test
  void rangesOfTimeKeepNanoseconds() {
    Instant start = Instant.parse("2024-01-01T00:00:00Z");
    DataFrame times =
        values(
            DataType.INSTANT, start, start.plusSeconds(3600), start.plusSeconds(3600).plusNanos(1));
    assertThat(results(times, count().over(orderBy("x").range("1 h"))))
        .containsExactly(1L, 2L, 2L)
        .inOrder();
    assertThat(results(times, count().over(orderBy("x").range(Duration.ZERO))))
        .containsExactly(1L, 1L, 1L);
  }

  @Test
  void rangesReachTheEndsOfTheirTypes() {
    OverWindow<Object> near = orderBy("x").range(preceding(Long.MAX_VALUE), following(1));
    assertThat(
            results(
                values(DataType.LONG, Long.MIN_VALUE, -1L, 0L, Long.MAX_VALUE), count().over(near)))
        .containsExactly(1L, 3L, 2L, 2L)
        .inOrder();
    DataFrame doubles =
        values(DataType.DOUBLE, -0.0, 0.0, Double.POSITIVE_INFINITY, Double.NaN, Double.NaN);
    assertThat(results(doubles, count().over(orderBy("x").range(preceding(1), following(1)))))
        .containsExactly(2L, 2L, 1L, 2L, 2L)
        .inOrder();
  }

  @Test
  void aValueLeavesNoTraceOnceOutOfTheFrame() {
    DataFrame doubles = values(DataType.DOUBLE, 1e300, Double.NaN, 1.0, 2.0, 3.0);
    assertThat(results(doubles, col("x").sum().over(BY_ID.rows(1))))
        .containsExactly(1e300, Double.NaN, Double.NaN, 3.0, 5.0)
        .inOrder();
  }

  @Test
  void aSumFailsOnlyIfAFrameOverflows() {
    DataFrame large = values(DataType.LONG, Long.MAX_VALUE, 0L, Long.MAX_VALUE);
    assertThat(results(large, col("x").sum().over(BY_ID.rows(1))))
        .containsExactly(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);
    assertThrows(DataException.class, () -> results(large, col("x").sum().over(BY_ID)));
  }

  @Test
  void collectionsKeepTheOrderOfRows() {
    DataFrame words = values(DataType.STRING.orNull(), null, "b", "a");
    assertThat(results(words, col("x").collect().over("id")))
        .containsExactly(List.of(), List.of("b"), List.of("b", "a"))
        .inOrder();
    assertThat(results(words, col("x").joinText("+").over("id")))
        .containsExactly(null, "b", "a+b")
        .inOrder();
  }

  @Test
  void enumsOrderByDeclarationAndMapsCanBeShifted() {
    DataFrame levels = values(DataType.enumeration(List.of("LOW", "HIGH")), "HIGH", "LOW");
    assertThat(results(levels, rank().over(orderBy("x")))).containsExactly(2L, 1L).inOrder();
    DataFrame maps = values(DataType.map(DataType.STRING, DataType.INT), Map.of("a", 1), Map.of());
    assertThat(results(maps, col("x").lag().over(BY_ID)))
        .containsExactly(null, Map.of("a", 1))
        .inOrder();
    assertRefused("has no order", () -> maps.select(count().over(partitionBy("x"))));
  }

  @Test
  void resultsAllowNullOnlyWhereOneCanOccur() {
    DataFrame result =
        readings.select(
            col("id").sum().over(BY_ID.rows(2)).as("sum"),
            col("level").sum().over(BY_ID).as("sumOrNull"),
            col("level").count().over(BY_ID).as("count"),
            col("id").variance().over(BY_ID).as("variance"),
            col("id").lag().over(BY_ID).as("lag"),
            col("id").lead(1, 0).over(BY_ID).as("lead"));
    assertThat(result.schema().types().stream().map(DataType::isNullable).toList())
        .containsExactly(false, true, false, true, true, false)
        .inOrder();
  }

  @Test
  void functionsNestAndMixWithColumns() {
    DataFrame clicks = values(DataType.INT, 1, 2, 10, 11, 30);
    Column startsVisit = col("x").minus(col("x").lag().over(BY_ID)).gt(5);
    assertThat(results(clicks, count(startsVisit).over(BY_ID)))
        .containsExactly(0L, 0L, 1L, 1L, 2L)
        .inOrder();
    assertThat(results(clicks, col("x").max().over(allRows()).minus(col("x"))))
        .containsExactly(29, 28, 20, 19, 0)
        .inOrder();
  }

  @Test
  void filtersDoNotChangeWhatAWindowSees() {
    DataFrame parity = values(DataType.INT, 0, 1, 0, 1, 0);
    DataFrame numbered = parity.withColumn("n", rowNumber().over(partitionBy("x").orderBy("id")));
    assertThat(numbered.filter(col("id").gt(2), col("x").eq(0)).collect())
        .containsExactly(Row.of(4, 0, 3L));
    assertThat(parity.filter(col("id").gt(0), rowNumber().over(BY_ID).le(2)).collect())
        .containsExactly(Row.of(1, 1));
    assertThat(numbered.drop("n").explain()).doesNotContain("Over");
  }

  @Test
  void aResultCanBeAJoinKey() {
    DataFrame numbered =
        values(DataType.INT, 5, 9).select(col("x"), rowNumber().over(BY_ID).as("n"));
    assertThat(
            numbered
                .join(values(DataType.LONG, 2L).select(col("x").as("n")), "n")
                .select("x")
                .collect())
        .containsExactly(Row.of(9));
  }

  @Test
  void anEarlierSortLasts() {
    DataFrame sorted = values(DataType.INT, 5, 9, 7).sort(col("x").desc()).select("id");
    assertThat(sorted.withColumn("n", rowNumber().over(BY_ID)).limit(2).collect())
        .containsExactly(Row.of(1, 2L), Row.of(2, 3L))
        .inOrder();
  }

  @Test
  void wideFramesTakeLinearTime() {
    int rows = 200_000;
    OverWindow<Object> half = BY_ID.rows(rows / 2);
    DataFrame last =
        Sessions.local()
            .range(rows)
            .select(
                col("id"),
                col("id").min().over(half).as("min"),
                col("id").countDistinct().over(half).as("distinct"),
                col("id").median().over(BY_ID).as("median"),
                count().over(BY_ID.rows(CURRENT_ROW, UNBOUNDED_ROW)).as("rest"))
            .filter(col("id").eq(rows - 1));
    assertThat(last.collect()).containsExactly(Row.of(199_999L, 99_999L, 100_001L, 99_999.5, 1L));
  }

  @Test
  void theForcedTableRouteKeepsSlidingFramesCompiled() {
    DataFrame ids = Sessions.table().range(3);
    assertThat(ids.select(rank().over(BY_ID)).explain()).doesNotContain("over [");
    assertThat(ids.select(count().over(BY_ID.rows(1))).explain()).contains("over [");
  }

  @Test
  void refusesBadFrames() {
    FrameBoundary checkedOnlyWhenUsed = preceding(0);
    assertRefused("at least 1 row", () -> BY_ID.rows(checkedOnlyWhenUsed));
    assertRefused("0 or more", () -> BY_ID.range(Duration.ofSeconds(-1)));
    assertRefused("finite", () -> BY_ID.range(Double.NaN));
    assertRefused("is no duration", () -> BY_ID.range("INTERVAL '1' HOUR"));
    assertRefused("either rows or range", () -> BY_ID.rows(1).range(1));
    assertRefused("belongs in range", () -> BY_ID.rows(UNBOUNDED_RANGE));
    assertRefused("belongs in rows", () -> BY_ID.range(UNBOUNDED_RANGE, CURRENT_ROW));
    assertRefused("whole number of rows", () -> BY_ID.rows(preceding("1 h")));
    assertRefused("cannot start at following(1)", () -> BY_ID.rows(following(1), following(2)));
    assertRefused("cannot end at preceding(1)", () -> BY_ID.rows(preceding(2), preceding(1)));
    assertRefused("at least one key", () -> partitionBy(new String[0]));
    assertRefused("already has", () -> BY_ID.orderBy("site"));
  }

  @Test
  void refusesFramesThatDoNotSuitTheirOrderOrFunction() {
    assertRefused("which is LONG", () -> readings.select(count().over(BY_ID.range("1 s"))));
    assertRefused(
        "which is INSTANT", () -> readings.select(count().over(orderBy("seen").range(5))));
    assertRefused(
        "292 years", () -> readings.select(count().over(orderBy("seen").range("200000 d"))));
    assertRefused(
        "exactly one key", () -> readings.select(count().over(orderBy("id", "level").range(1))));
    assertRefused(
        "needs an order", () -> readings.select(count().over(partitionBy("site").rows(1))));
    assertRefused("needs an order", () -> readings.select(rank().over(partitionBy("site"))));
    assertRefused("takes no frame", () -> readings.select(col("id").lag().over(BY_ID.rows(1))));
    assertRefused("0 or more", () -> readings.select(col("id").lead(-1).over(BY_ID)));
  }

  @Test
  void refusesFunctionsOutOfPlace() {
    Column running = col("id").sum().over(BY_ID);
    assertRefused("needs a window", () -> readings.select(col("id").lag()));
    assertRefused("belongs after an aggregate", () -> readings.select(col("id").over(BY_ID)));
    assertRefused(
        "an over of its own", () -> readings.select(count().over(orderBy(col("id").max()))));
    assertRefused("select, withColumn and filter", () -> readings.agg(running));
    assertRefused("select, withColumn and filter", () -> readings.agg(running.max()));
    assertRefused("select, withColumn and filter", () -> readings.groupBy(running));
    assertRefused("select, withColumn and filter", () -> readings.sort(running));
  }
}
