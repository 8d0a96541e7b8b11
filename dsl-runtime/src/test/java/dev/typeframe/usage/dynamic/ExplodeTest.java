package dev.typeframe.usage.dynamic;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.lit;
import static dev.typeframe.usage.dynamic.Frames.assertBadData;
import static dev.typeframe.usage.dynamic.Frames.assertRefused;
import static dev.typeframe.usage.dynamic.Frames.column;
import static dev.typeframe.usage.dynamic.Frames.firsts;
import static dev.typeframe.usage.dynamic.Frames.frame;
import static dev.typeframe.usage.dynamic.Frames.row;
import static dev.typeframe.usage.dynamic.Frames.rows;
import static dev.typeframe.usage.dynamic.Frames.schema;

import dev.typeframe.DataFrame;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class ExplodeTest {
  private static final DataType INTS = DataType.list(DataType.INT);

  private final DataFrame tagged =
      frame(
          schema("tags", DataType.list(DataType.STRING.orNull()).orNull()).with("id", DataType.INT),
          row(Arrays.asList("a", null, "a"), 1),
          row(List.of(), 2),
          row(null, 3));

  private static DataFrame pairs(Row... rows) {
    return frame(schema("a", INTS.orNull()).with("b", INTS.orNull()), rows);
  }

  @Test
  void elementsTakeTheColumnsPlaceAndEmptyListsGiveOneNull() {
    assertThat(rows(tagged.explode("tags"), "tags STRING?, id INT"))
        .containsExactly(row("a", 1), row(null, 1), row("a", 1), row(null, 2), row(null, 3));
    assertThat(rows(tagged.explodeNonEmpty(col("tags").as("tag")), "tag STRING?, id INT"))
        .containsExactly(row("a", 1), row(null, 1), row("a", 1));
  }

  @Test
  void aComputedListKeepsAllColumns() {
    DataFrame words =
        column("text", DataType.STRING, "a b").explodeNonEmpty(col("text").split(" "), "word");

    assertThat(rows(words, "text STRING, word STRING"))
        .containsExactly(row("a b", "a"), row("a b", "b"));
  }

  @Test
  void aMapGivesKeyAndValue() {
    DataFrame maps =
        column("m", DataType.map(DataType.STRING, DataType.INT), Map.of("a", 1, "b", 2), Map.of());

    assertThat(rows(maps.explode("m", "k", "v"), "k STRING?, v INT?"))
        .containsExactly(row("a", 1), row("b", 2), row(null, null));
    assertThat(rows(maps.explodeNonEmpty(List.of("m"), "k", "v"), "k STRING, v INT")).hasSize(2);
    assertRefused("needs two output names", () -> maps.explode("m"));
    assertRefused("Two columns are named 'k'", () -> maps.explode("m", "k", "k"));
  }

  @Test
  void aMultisetRepeatsEachElement() {
    DataFrame bags = column("bag", DataType.multiset(DataType.STRING), Map.of("a", 2, "b", 1));

    assertThat(firsts(bags.explode("bag"))).containsExactly("a", "a", "b");
  }

  @Test
  void rowsStayWholeAndTheFillerDiffersFromARowOfNulls() {
    DataType point = DataType.row(schema("x", DataType.INT.orNull()));
    Row ofNull = Row.of((Object) null);
    DataFrame lists =
        column("p", DataType.list(point.orNull()), Arrays.asList(row(1), ofNull, null), List.of());

    assertThat(firsts(lists.explode("p"))).containsExactly(row(1), ofNull, null, null);
  }

  @Test
  void severalListsAreZipped() {
    DataFrame lists = pairs(row(List.of(1, 2), List.of(3, 4)), row(null, List.of()));

    assertThat(rows(lists.explode(List.of("b", "a"), "y", "x"), "x INT?, y INT?"))
        .containsExactly(row(1, 3), row(2, 4), row(null, null));
    assertThat(rows(lists.explodeNonEmpty(List.of("a", "b")), "a INT, b INT"))
        .containsExactly(row(1, 3), row(2, 4));
  }

  @Test
  void unequalLengthsFailTheJobEvenIfOneListIsEmpty() {
    assertBadData(
        "length", pairs(row(List.of(1, 2), List.of(3))).explode(List.of("a", "b"))::collect);
    assertBadData(
        "length", pairs(row(List.of(1), null)).explodeNonEmpty(List.of("a", "b"))::collect);
  }

  @Test
  void mistakesAreRefused() {
    assertRefused("needs a list, map or multiset, but id is INT", () -> tagged.explode("id"));
    assertRefused("only be used inside agg", () -> tagged.explode(col("id").collect(), "x"));
    assertRefused("Two columns are named 'id'", () -> tagged.explode("tags", "id"));
    assertRefused("is empty", () -> tagged.explode("tags", ""));
    assertRefused("one output name each", () -> tagged.explode("tags", "a", "b"));
    assertRefused("at least one column", () -> tagged.explode(List.of()));
    assertRefused("listed twice", () -> tagged.explode(List.of("tags", "tags"), "a", "b"));
    assertRefused("Only lists", () -> tagged.explode(List.of("tags", lit(Map.of(1, 2))), "a", "b"));
  }
}
