package dev.typeframe.usage.dynamic;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.lit;
import static dev.typeframe.usage.dynamic.Frames.assertRefused;
import static dev.typeframe.usage.dynamic.Frames.orders;
import static dev.typeframe.usage.dynamic.Frames.row;
import static dev.typeframe.usage.dynamic.Frames.rows;

import dev.typeframe.DataFrame;
import dev.typeframe.GroupedDataFrame;
import dev.typeframe.expr.Column;
import java.util.List;
import org.junit.jupiter.api.Test;

final class AggregationTest {
  private final DataFrame orders = orders();

  @Test
  void keysComeFirstAndNullKeysFormOneGroup() {
    DataFrame totals =
        orders
            .groupBy("city")
            .agg(col("amount").sum().as("total"), count().as("n"), col("id").avg().as("mean"));

    assertThat(rows(totals, "city STRING?, total LONG?, n LONG, mean DOUBLE"))
        .containsExactly(
            row("Oslo", 30L, 2L, 2.0), row("Lima", 10L, 1L, 2.0), row(null, 20L, 1L, 4.0));
  }

  @Test
  void outputsCanUseAComputedKeyByExpressionOrByName() {
    DataFrame parities =
        orders
            .groupBy(col("id").mod(2).as("odd"))
            .agg(col("id").mod(2).plus(col("id").sum()).as("a"), col("odd").times(10).as("b"));

    assertThat(rows(parities, "odd INT, a LONG, b INT"))
        .containsExactly(row(1, 5L, 10), row(0, 6L, 0));
  }

  @Test
  void aKeyIsFoundInsideALongerConjunction() {
    Column key = col("id").gt(1).and(col("id").lt(4));

    DataFrame groups = orders.groupBy(key.as("middle")).agg(key.and(count().eq(2)).as("pair"));

    assertThat(rows(groups, "middle BOOLEAN, pair BOOLEAN"))
        .containsExactly(row(true, true), row(false, false));
  }

  @Test
  void aKeyMayTakeTheNameOfTheColumnThatItIsComputedFrom() {
    DataFrame halves =
        orders.groupBy(col("id").quotient(3).as("id")).agg(col("id").max().as("last"));

    assertThat(rows(halves, "id INT, last INT")).containsExactly(row(0, 2), row(1, 4));
  }

  @Test
  void withoutKeysThereIsExactlyOneRow() {
    DataFrame none = orders.limit(0);

    assertThat(rows(none.agg(count().as("n"), col("id").sum().as("total")), "n LONG, total LONG?"))
        .containsExactly(row(0L, null));
    assertThat(rows(orders.agg(lit("all").as("what")), "what STRING")).containsExactly(row("all"));
    assertThat(none.groupBy(lit(1)).agg(count()).collect()).isEmpty();
  }

  @Test
  void mistakesAreRefused() {
    GroupedDataFrame cities = orders.groupBy("city");

    assertRefused("at least one key", () -> orders.groupBy(List.of()));
    assertRefused("did you mean 'city'?", () -> orders.groupBy("citi"));
    assertRefused("only be used inside agg", () -> orders.groupBy(count()));
    assertRefused("at least one aggregate", cities::agg);
    assertRefused("at least one aggregate", orders::agg);
    assertRefused(
        "Column 'id' in 'x' is neither grouped nor aggregated",
        () -> cities.agg(col("id").plus(count()).as("x")));
    assertRefused("Two columns are named 'city'", () -> cities.agg(count().as("city")));
    assertRefused("inside another", () -> cities.agg(col("id").sum().max()));
  }
}
