package dev.typeframe.usage.dynamic;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.lit;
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
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

final class MissingValuesTest {
  private static final String SCHEMA = "i INT?, d DOUBLE?, m DECIMAL(3, 1)?, s STRING?";
  private static final BigDecimal ONE = new BigDecimal("1.0");

  private final Row full = row(1, 1.0, ONE, "a");
  private final Row nan = row(1, Double.NaN, ONE, null);
  private final Row empty = row(null, null, null, null);
  private final DataFrame gaps =
      frame(
          schema("i", DataType.INT.orNull())
              .with("d", DataType.DOUBLE.orNull())
              .with("m", DataType.decimal(3, 1).orNull())
              .with("s", DataType.STRING.orNull()),
          full,
          nan,
          empty);
  private final DataFrame onlyNulls = gaps.filter(col("i").isNull());

  @Test
  void nullAndNanAreDroppedSeparately() {
    assertThat(rows(gaps.dropNull(), SCHEMA)).containsExactly(full);
    assertThat(rows(gaps.dropNull("d"), SCHEMA)).containsExactly(full, nan);
    assertThat(rows(gaps.dropNan(), SCHEMA)).containsExactly(full, empty);
    assertThat(rows(gaps.dropNan("i"), SCHEMA)).hasSize(3);
  }

  @Test
  void aValueFillsTheColumnsThatItSuits() {
    assertThat(rows(onlyNulls.fillNull(1), SCHEMA)).containsExactly(row(1, 1.0, ONE, null));
    assertThat(rows(onlyNulls.fillNull(1.0), SCHEMA)).containsExactly(row(null, 1.0, ONE, null));
    assertThat(rows(onlyNulls.fillNull(ONE), SCHEMA)).containsExactly(row(null, null, ONE, null));
    assertThat(rows(onlyNulls.fillNull("?"), SCHEMA)).containsExactly(row(null, null, null, "?"));
    assertThat(rows(onlyNulls.fillNull(1, "d"), SCHEMA))
        .containsExactly(row(null, 1.0, null, null));
    assertThat(rows(onlyNulls.fillNull(null), SCHEMA)).containsExactly(empty);
  }

  @Test
  void fillNanLeavesNullsAndCanMakeThem() {
    assertThat(firsts(gaps.fillNan(0).select("d"))).containsExactly(1.0, 0.0, null);
    assertThat(rows(column("f", DataType.FLOAT, Float.NaN).fillNan(0.1, "f"), "f FLOAT"))
        .containsExactly(row(0.1f));
    assertThat(rows(column("f", DataType.FLOAT, Float.NaN).fillNan(null), "f FLOAT?"))
        .containsExactly(Row.of((Object) null));
  }

  @Test
  void anEmptySubsetChangesNothing() {
    List<String> none = List.of();

    assertThat(rows(gaps.dropNull(none).dropNan(none).fillNull(1, none).fillNan(1, none), SCHEMA))
        .containsExactly(full, nan, empty);
  }

  @Test
  void mistakesAreRefused() {
    assertRefused("No column 'x'", () -> gaps.dropNull("x"));
    assertRefused("No column 'x'", () -> gaps.dropNan("x"));
    assertRefused("No column 'x'", () -> gaps.fillNull(null, "x"));
    assertRefused("Cannot store 0 in column 's'", () -> gaps.fillNull(0, "s"));
    assertRefused("round the value", () -> gaps.fillNull(0.25));
    assertRefused("room for 2 whole digits", () -> gaps.fillNull(100));
    assertRefused("no NaN to fill", () -> gaps.fillNan(0, "i"));
    assertRefused(
        "never filled", () -> gaps.withColumn("l", lit(List.of(1))).fillNull(List.of(2), "l"));
  }
}
