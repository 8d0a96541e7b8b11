package dev.typeframe.usage.dynamic;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.usage.dynamic.Frames.assertBadData;
import static dev.typeframe.usage.dynamic.Frames.assertRefused;
import static dev.typeframe.usage.dynamic.Frames.column;
import static dev.typeframe.usage.dynamic.Frames.frame;
import static dev.typeframe.usage.dynamic.Frames.orders;
import static dev.typeframe.usage.dynamic.Frames.row;
import static dev.typeframe.usage.dynamic.Frames.schema;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.Batch;
import dev.typeframe.CloseableIterator;
import dev.typeframe.DataFrame;
import dev.typeframe.error.TypeframeException;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.SessionOptions;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import dev.typeframe.usage.Sessions;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

final class ResultsTest {
  private final DataFrame sorted = orders().sort("id");

  /** Far more rows than any memory holds or any test could wait for. */
  private static DataFrame endless(FlinkSession session) {
    return session.range(Long.MAX_VALUE);
  }

  @Test
  void rowsAreReadByNameOrPosition() {
    Row last = sorted.collect().get(3);

    assertThat(last.getInt("id")).isEqualTo(4);
    assertThat(last.getLong("amount")).isEqualTo(20);
    assertThat(last.get(2)).isEqualTo(20L);
    assertThat(last.getString("city")).isNull();
    assertThat(last.toMap()).containsExactly("id", 4, "city", null, "amount", 20L).inOrder();
    assertThat(last.toString()).isEqualTo("(id=4, city=null, amount=20)");
    assertRefused("did you mean 'amount'?", () -> last.get("amout"));
    assertRefused("holds Long values, not Integer", () -> last.getInt("amount"));
    assertBadData("Column 'amount' is null", () -> sorted.collect().get(2).getLong("amount"));
  }

  @Test
  void aBatchGivesPrimitivesAndColumns() {
    Batch batch =
        sorted.withColumns(col("id").dividedBy(2).as("half"), col("id").gt(3).as("last")).toBatch();

    assertThat(batch.ints("id")).isEqualTo(new int[] {1, 2, 3, 4});
    assertThat(batch.longs("id")).isEqualTo(new long[] {1, 2, 3, 4});
    assertThat(batch.doubles("half")).isEqualTo(new double[] {0.5, 1, 1.5, 2});
    assertThat(batch.booleans("last")).isEqualTo(new boolean[] {false, false, false, true});
    assertThat(
            List.of(
                batch.getInt("id", 3),
                batch.getLong("amount", 3),
                batch.getDouble("half", 3),
                batch.getBoolean("last", 3)))
        .containsExactly(4, 20L, 2.0, true);
    assertThat(batch.column(col("city"))).containsExactly("Oslo", "Lima", "Oslo", null).inOrder();
    assertThat(batch.rows().get(0)).isEqualTo(row(1, "Oslo", 30L, 0.5, false));
  }

  @Test
  void aBatchNeverTurnsNullOrTheWrongTypeIntoANumber() {
    Batch batch = sorted.toBatch();

    assertThat(batch.isNull("amount", 2)).isTrue();
    assertBadData("'amount' is null in row 2", () -> batch.getLong("amount", 2));
    assertBadData("'amount' is null in row 2", () -> batch.longs("amount"));
    assertRefused("cannot be read as int", () -> batch.ints("amount"));
    assertRefused("select it first", () -> batch.column(col("id").plus(1)));
    assertThrows(IndexOutOfBoundsException.class, () -> batch.getInt("id", 4));
  }

  @Test
  void batchesAreFullButForTheLastAndNeverEmpty() {
    assertThat(sizes(Sessions.local().range(2_500).iterBatches()))
        .containsExactly(1000, 1000, 500)
        .inOrder();
    assertThat(sizes(Sessions.local().range(6_000).iterBatches(3_000))).containsExactly(3000, 3000);
    assertThat(sizes(sorted.limit(0).iterBatches())).isEmpty();
    assertRefused("at least 1 row", () -> sorted.iterBatches(0));
  }

  private static List<Integer> sizes(CloseableIterator<Batch> batches) {
    List<Integer> sizes = new ArrayList<>();
    batches.forEachRemaining(batch -> sizes.add(batch.size()));
    return sizes;
  }

  @Test
  void aClosedIteratorIsExhausted() {
    CloseableIterator<Row> rows = sorted.iterRows();
    assertThat(rows.next().get("id")).isEqualTo(1);
    assertThat(rows.hasNext()).isTrue();

    rows.close();
    rows.close();

    assertThat(rows.hasNext()).isFalse();
    assertThrows(NoSuchElementException.class, rows::next);
  }

  @Test
  void aFailureReachesTheReaderAndEndsTheIterator() {
    try (CloseableIterator<Row> rows =
        Sessions.cluster().range(3).select(col("id").mod(col("id"))).iterRows()) {
      assertBadData("ResultsTest.java", () -> rows.forEachRemaining(row -> {}));
      assertThat(rows.hasNext()).isFalse();
    }
  }

  @Test
  void endlessRowsCanBeReadInPartOnEveryRoute() {
    for (FlinkSession session : List.of(Sessions.local(), Sessions.table())) {
      try (CloseableIterator<Batch> batches = endless(session).iterBatches(10_000)) {
        assertThat(batches.next().size() + batches.next().size()).isEqualTo(20_000);
      }
      assertThat(endless(session).take(3)).hasSize(3);
    }
  }

  @Test
  void takeStopsAtTheCountTheEndOrTheTimeout() {
    assertThat(sorted.take(2)).containsExactly(row(1, "Oslo", 30L), row(2, "Lima", 10L)).inOrder();
    assertThat(sorted.takeBatch(9).size()).isEqualTo(4);
    assertThat(endless(Sessions.local()).agg(col("id").max()).take(1, Duration.ofMillis(200)))
        .isEmpty();
    assertRefused("0 or more", () -> sorted.take(-1));
    assertRefused("cannot be negative", () -> sorted.takeBatch(1, Duration.ofSeconds(-1)));
  }

  @Test
  void takingNothingStartsNoJob() {
    DataFrame ofClosedSession;
    try (FlinkSession session = FlinkSession.local(SessionOptions.defaults())) {
      ofClosedSession = session.range(3);
    }

    assertThat(ofClosedSession.take(0)).isEmpty();
    assertThat(ofClosedSession.takeBatch(0).schema().names()).containsExactly("id");
    assertThrows(TypeframeException.class, () -> ofClosedSession.take(1));
  }

  @Test
  void showAlignsWideTextAndEscapesControlCharacters() {
    DataFrame texts =
        frame(
            schema("n", DataType.INT.orNull()).with("名前", DataType.STRING.orNull()),
            row(1, "日本語"),
            row(20, "a\nb\033"),
            row(null, "null"),
            row(3, null),
            row(4, "e\u0301😀"),
            row(5, "hidden"));

    assertThat(printed(() -> texts.sort(col("名前").eq("hidden").orElse(false), col("n")).show(5)))
        .isEqualTo(
            """
            +------+------------+
            |    n | 名前       |
            +------+------------+
            |    1 | 日本語     |
            |    3 | null       |
            |    4 | e\u0301😀        |
            |   20 | a\\nb\\u001b |
            | null | "null"     |
            +------+------------+
            Only the first 5 rows are shown.
            """);
  }

  @Test
  void showCutsLongTextAndKeepsTheHeaderOfAnEmptyFrame() {
    assertThat(printed(column("s", DataType.STRING, "語".repeat(100))::show))
        .contains("| " + "語".repeat(23) + "... |");
    assertThat(printed(column("s", DataType.STRING)::show)).isEqualTo("+---+\n| s |\n+---+\n");
  }

  private static String printed(Runnable action) {
    java.io.PrintStream original = System.out;
    java.io.ByteArrayOutputStream bytes = new java.io.ByteArrayOutputStream();
    System.setOut(new java.io.PrintStream(bytes, true, StandardCharsets.UTF_8));
    try {
      action.run();
    } finally {
      System.setOut(original);
    }
    return bytes.toString(StandardCharsets.UTF_8);
  }

  @Test
  void explainRunsNothing() {
    assertThat(endless(Sessions.local()).groupBy("id").agg(count()).explain())
        .contains("Aggregate");
  }
}
