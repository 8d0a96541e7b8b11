package dev.typeframe.usage.dynamic;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;

import dev.typeframe.Batch;
import dev.typeframe.CloseableIterator;
import dev.typeframe.DataFrame;
import dev.typeframe.JoinType;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Sessions;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/dynamic.md. */
final class DynamicGuideTest {
  private final FlinkSession flink = Sessions.local();

  @Test
  void aPipelineOverInferredAndDeclaredSchemas() {
    DataFrame orders =
        flink.fromRows(
            List.of("id", "customer", "amount"),
            List.of(Row.of(1, "ada", 120), Row.of(2, "ada", 80), Row.of(3, "bo", 300)));
    DataFrame customers =
        flink.fromRows(
            RowType.of()
                .with("customer", DataType.STRING)
                .with("country", DataType.STRING.orNull()),
            List.of(Row.of("ada", "NO"), Row.of("bo", null)));

    DataFrame revenue =
        orders
            .filter("amount >= 100 OR customer LIKE 'a%'")
            .join(customers, JoinType.LEFT, "customer")
            .fillNull("unknown", "country")
            .groupBy("country")
            .agg(col("amount").sum().as("total"), count().as("orders"))
            .sort(col("total").desc());

    assertThat(revenue.collect())
        .containsExactly(Row.of("unknown", 300L, 1L), Row.of("NO", 200L, 2L))
        .inOrder();
  }

  @Test
  void readingBatches() {
    long total = 0;
    try (CloseableIterator<Batch> batches = flink.range(100_000).iterBatches(10_000)) {
      while (batches.hasNext()) {
        total += LongStream.of(batches.next().longs("id")).sum();
      }
    }

    assertThat(total).isEqualTo(4_999_950_000L);
  }
}
