package dev.typeframe.usage.dynamic;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.lit;
import static dev.typeframe.usage.dynamic.Frames.assertRefused;
import static dev.typeframe.usage.dynamic.Frames.firsts;
import static dev.typeframe.usage.dynamic.Frames.orders;
import static dev.typeframe.usage.dynamic.Frames.row;
import static dev.typeframe.usage.dynamic.Frames.rows;

import dev.typeframe.DataFrame;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class ColumnsTest {
  private static final String ORDERS = "id INT, city STRING?, amount LONG?";

  private final DataFrame orders = orders();
  private final DataFrame first = orders.filter(col("id").eq(1));

  @Test
  void selectTakesNamesExpressionsAndListsInOrder() {
    DataFrame selected = first.select(List.of("city", List.of(col("id").plus(1).as("next"), "id")));

    assertThat(rows(selected, "city STRING?, next INT, id INT")).containsExactly(row("Oslo", 2, 1));
    assertThat(first.select(col("city").upper(), col("id")).columns())
        .containsExactly("upper(city)", "id")
        .inOrder();
  }

  @Test
  void selectRefusesMistakesAtTheCall() {
    assertRefused("No column 'amout'; did you mean 'amount'?", () -> orders.select("amout"));
    assertRefused("did you mean 'amount'?", () -> orders.col("amout"));
    assertRefused(
        "Two columns are named 'id'", () -> orders.select(col("id"), col("city").as("id")));
    assertRefused("at least one column", () -> orders.select(List.of()));
    assertRefused("wrap a constant in lit", () -> orders.select(List.of(7)));
    assertRefused("only be used inside agg", () -> orders.select(col("amount").sum()));
  }

  @Test
  void withColumnsReplacesInPlaceAppendsTheRestAndReadsOnlyTheInput() {
    DataFrame changed =
        first.withColumns(col("id").plus(1).as("next"), col("city").as("id"), col("id").as("city"));

    assertThat(rows(changed, "id STRING?, city INT, amount LONG?, next INT"))
        .containsExactly(row("Oslo", 1, 30L, 2));
    assertThat(
            rows(first.withColumn("big", frame -> frame.col("id").gt(1)), ORDERS + ", big BOOLEAN"))
        .containsExactly(row(1, "Oslo", 30L, false));
    assertRefused("No column 'x'", () -> orders.withColumns(lit(1).as("x"), col("x").as("y")));
    assertRefused("Two columns", () -> orders.withColumns(lit(1).as("x"), lit(2).as("x")));
  }

  @Test
  void aLoopCanAddAThousandColumns() {
    DataFrame wide = first;
    for (int i = 0; i < 1000; i++) {
      wide = wide.withColumn("c" + i, col("id").plus(i));
    }

    assertThat(wide.collect().get(0).getInt("c999")).isEqualTo(1000);
  }

  @Test
  void dropIsStrictUnlessAskedNotToBe() {
    assertThat(rows(first.drop("city"), "id INT, amount LONG?")).containsExactly(row(1, 30L));
    assertThat(orders.dropIfPresent("town", "id").columns()).containsExactly("city", "amount");
    assertThat(orders.dropColumns().schema()).isEqualTo(orders.schema());
    assertRefused("No column 'town'", () -> orders.dropColumns("town"));
    assertRefused("would leave none", () -> orders.drop(orders.columns()));
  }

  @Test
  void renameKeepsPositions() {
    assertThat(rows(first.rename("id", "city", "city", "id"), "city INT, id STRING?, amount LONG?"))
        .containsExactly(row(1, "Oslo", 30L));
    assertThat(orders.renameColumns(Map.of("city", "town")).columns())
        .containsExactly("id", "town", "amount")
        .inOrder();
    assertThat(orders.rename(name -> "o." + name).columns())
        .containsExactly("o.id", "o.city", "o.amount")
        .inOrder();
  }

  @Test
  void renameRefusesUnclearRequests() {
    assertRefused("No column 'town'", () -> orders.rename("town", "place"));
    assertRefused("'city' has no new name", () -> orders.rename("id", "key", "city"));
    assertRefused("renamed twice", () -> orders.rename("id", "a", "id", "b"));
    assertRefused("Two columns are named 'city'", () -> orders.rename("id", "city"));
    assertRefused("at least one column", orders::rename);
  }

  @Test
  void filterKeepsRowsWhereEveryConditionIsTrue() {
    assertThat(rows(orders.filter(col("amount").gt(10), col("city").ne("Lima")), ORDERS))
        .containsExactly(row(1, "Oslo", 30L));
    assertThat(firsts(orders.where(frame -> frame.col("amount").lt(25)))).containsExactly(2, 4);
    assertThat(firsts(orders.where(Map.of("city", "Oslo", "amount", 30)))).containsExactly(1);
    assertThat(firsts(orders.filter(Collections.singletonMap("city", null)))).containsExactly(4);
  }

  @Test
  void filterRefusesWhatIsNoCondition() {
    assertRefused("must be BOOLEAN, but id is INT", () -> orders.filter(col("id")));
    assertRefused("only be used inside agg", () -> orders.filter(count().gt(1)));
    assertRefused("at least one condition", orders::filter);
    assertRefused("at least one condition", () -> orders.filter(Map.of()));
  }

  @Test
  void columnsIsAFreshListAndPipeReturnsAnything() {
    orders.columns().clear();

    int width = orders.pipe(frame -> frame.columns().size());

    assertThat(width).isEqualTo(3);
    assertThat(orders.toString()).isEqualTo("DataFrame(" + ORDERS + ")");
  }
}
