package dev.typeframe.usage.udf;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.usage.udf.Records.everywhere;
import static dev.typeframe.usage.udf.Records.notes;
import static dev.typeframe.usage.udf.Records.words;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.Batch;
import dev.typeframe.DataFrame;
import dev.typeframe.TableCall;
import dev.typeframe.TableUdf;
import dev.typeframe.Udf;
import dev.typeframe.ValueType;
import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Sessions;
import dev.typeframe.usage.udf.Records.Maybe;
import dev.typeframe.usage.udf.Records.Note;
import dev.typeframe.usage.udf.Records.Tally;
import dev.typeframe.usage.udf.Records.Word;
import java.io.Serializable;
import java.nio.LongBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
final class RowFunctionsTest {
  private static final RowType WORD =
      RowType.of(new Field("word", DataType.STRING), new Field("at", DataType.INT.orNull()));
  private static final TableUdf.Of1<String, WordFrame> WORDS =
      Udf.table(ValueType.STRING, WordFrame.SCHEMA, Records::words);

  private final NoteFrame notes = notes(Sessions.local());
  private final DataFrame rows = notes.dynamic();

  @Test
  void everyFormRunsBetweenRelationalStepsEverywhere() {
    for (FlinkSession flink : everywhere()) {
      List<Tally> tallies =
          notes(flink)
              .filter(n -> n.id.lt(9))
              .map(n -> new Note(n.id() * 10, n.text(), n.stars()))
              .mapBatches(
                  NoteFrame.SCHEMA,
                  batch ->
                      batch.withLongs(
                          "id", Arrays.stream(batch.longs("id")).map(id -> id + 1).toArray()))
              .leftJoinLateral(WordFrame.SCHEMA, n -> words(n.text()))
              .groupBy((n, w) -> w.word.orElse("none"))
              .agg((word, n, w) -> TallyFrame.row().word(word).total(n.id.sum()))
              .flatMap(TallyFrame.SCHEMA, t -> t.total() < 20 ? List.of(t, t) : List.of(t))
              .sort(t -> t.total.desc())
              .map(t -> new Tally(t.word() + "!", t.total()))
              .collect();

      assertThat(tallies)
          .containsExactly(
              new Tally("be!", 42),
              new Tally("none!", 21),
              new Tally("to!", 11),
              new Tally("to!", 11))
          .inOrder();
    }
  }

  @Test
  void aLateralJoinAddsAView() {
    assertThat(
            notes
                .joinLateral(n -> WORDS.apply(n.text))
                .leftJoinLateral((n, w) -> WORDS.apply(w.word.replace("to", "")))
                .filter((n, w, again) -> again.isNull())
                .select((n, w, again) -> TallyFrame.row().word(w.word).total(n.id.plus(w.position)))
                .collect())
        .containsExactly(new Tally("to", 1));
  }

  @Test
  void aRecordOfNullsIsToldFromNoRecord() {
    assertThat(
            notes
                .leftJoinLateral(
                    MaybeFrame.SCHEMA, n -> n.id() == 2 ? null : List.of(new Maybe(null)))
                .filter((n, maybe) -> maybe.isNull())
                .select((n, maybe) -> n)
                .collect())
        .containsExactly(new Note(2, "", null));
  }

  @Test
  void aDynamicResultIsMatchedByNameOrPosition() {
    Row.Layout named = Row.named("surplus", "at", "word");

    assertThat(rows.map(WORD, r -> named.of(0, r.get("stars"), r.get("text"))).collect())
        .containsExactly(Row.of("to be", 5), Row.of("", null), Row.of("be", 2));
    assertThat(rows.map(r -> Row.of(7, "x", null)).distinct().collect())
        .containsExactly(Row.of(7L, "x", null));
    assertThat(rows.map(WordFrame.SCHEMA, r -> new Word("w", (int) r.getLong("id"))).collect())
        .contains(new Word("w", 3));
    assertThat(rows.limit(1).flatMap(WORD, r -> List.of(Row.named("word").of("w"))).collect())
        .containsExactly(Row.of("w", null));
    DataFrame values =
        rows.flatMap(DataType.LONG, r -> r.isNull("stars") ? null : List.of(r.getLong("id")));
    assertThat(values.columns()).containsExactly("f0");
    assertThat(values.collect()).containsExactly(Row.of(1L), Row.of(3L));
  }

  @Test
  void aBadResultNamesTheStepTheRowAndTheColumn() {
    assertThat(failureOf(rows.map(WORD, r -> Row.named("word").of("w"))))
        .containsMatch(
            "map \\(at RowFunctionsTest.java:\\d+\\) gave a bad result on \\(id=1, .*No column 'at'");
    assertThat(failureOf(rows.map(WORD, r -> Row.of("w"))))
        .contains("one value for each of [word, at]");
    assertThat(failureOf(rows.map(WORD, r -> Row.of(1, 1)))).contains("column 'word'");
    assertThat(failureOf(notes.map(n -> null).dynamic())).contains("Expected Note, but got null");
    assertThat(failureOf(notes.map(n -> new Note(1, null, 1)).dynamic()))
        .contains("column 'text' of Note");
    assertThat(failureOf(rows.mapBatches(WORD, batch -> Batch.ofSize(2))))
        .contains("on a batch of size 3. It has size 2");
    assertThat(failureOf(rows.mapBatches(WORD, batch -> batch))).contains("No column 'word'");
  }

  @Test
  void aDynamicLateralJoinAppendsNamedColumns() {
    TableCall<Object, DataFrame> call = WORDS.call(col("text")).as("w", "p");

    assertThat(rows.joinLateral(call, col("p").lt(col("id"))).select("id", "w").collect())
        .containsExactly(Row.of(1L, "to"), Row.of(3L, "be"));
    assertThat(rows.leftJoinLateral(call).filter(col("w").isNull()).collect())
        .containsExactly(Row.of(2L, "", null, null, null));
    assertThat(rows.flatMap(call).columns()).containsExactly("w", "p").inOrder();
    assertThat(rows.joinLateral(WORD, r -> List.of(Row.of("w", 1))).columns()).hasSize(5);
    for (String[] names : new String[][] {{"w"}, {"w", ""}, {"w", "w"}, {"id", "p"}}) {
      assertThrows(PlanException.class, () -> rows.joinLateral(call.as(names)));
    }
    assertThat(assertThrows(PlanException.class, () -> rows.joinLateral(WORDS.call(col("id")))))
        .hasMessageThat()
        .contains("takes STRING as argument 1, but id is LONG");
  }

  @Test
  void theRowsOfOneCallAreNeverHeldTogether() {
    Iterable<Long> many =
        (Iterable<Long> & Serializable) () -> LongStream.range(0, 300_000).iterator();

    assertThat(rows.flatMap(DataType.LONG, r -> many).agg(count()).collect())
        .containsExactly(Row.of(900_000L));
  }

  @Test
  void aBatchIsReadInPlaceAndItsResultConverted() {
    RowType result =
        RowType.of(new Field("half", DataType.DOUBLE), new Field("small", DataType.LONG.orNull()));
    DataFrame mapped =
        Sessions.local()
            .range(5000)
            .mapBatches(
                result,
                batch -> {
                  LongBuffer ids = batch.longBuffer("id");
                  assertThrows(ReadOnlyBufferException.class, () -> ids.put(0, 1));
                  double[] halves = new double[ids.capacity()];
                  Arrays.setAll(halves, row -> ids.get(row) / 2.0);
                  return batch.withDoubles("half", halves).withInts("small", new int[batch.size()]);
                });

    assertThat(mapped.agg(col("half").sum(), col("small").count()).collect())
        .containsExactly(Row.of(4999 * 5000 / 4.0, 5000L));
    assertThrows(DataException.class, () -> Batch.ofSize(2).withLongs("id", 1));
  }

  private static String failureOf(DataFrame frame) {
    return String.valueOf(assertThrows(DataException.class, frame::collect).getMessage());
  }
}
