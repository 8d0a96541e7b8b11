package dev.typeframe.usage.over;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.following;
import static dev.typeframe.Functions.orderBy;
import static dev.typeframe.Functions.partitionBy;
import static dev.typeframe.Functions.preceding;
import static dev.typeframe.Functions.rank;

import dev.typeframe.DataFrame;
import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.Schema;
import dev.typeframe.expr.OverWindow;
import dev.typeframe.usage.Sessions;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs the examples of the page on OVER, and the typed tier with them. */
@Timeout(60)
final class OverManualTest {
  @Schema
  record Payment(
      long id,
      String card,
      long amount,
      @EventTime(delay = "5s", late = Late.DROP) Instant paidAt) {}

  @Schema
  record Activity(long id, long lastHour, long payments, @Nullable Long previous) {}

  private static final Instant NINE = Instant.parse("2025-03-01T09:00:00Z");

  private final PaymentFrame payments =
      Sessions.local()
          .fromRecords(
              PaymentFrame.SCHEMA,
              List.of(
                  new Payment(1, "a", 10, NINE),
                  new Payment(2, "a", 20, NINE.plusSeconds(1800)),
                  new Payment(3, "b", 5, NINE.plusSeconds(2000)),
                  new Payment(4, "a", 70, NINE.plusSeconds(5000))));

  @Test
  void oneWindowServesSeveralFunctions() {
    OverWindow<Payment> perCard = partitionBy(payments.card).orderBy(payments.paidAt);
    OverWindow<Payment> lastHour = perCard.range("1 h");

    ActivityFrame activity =
        payments.select(
            p ->
                ActivityFrame.row()
                    .id(p.id)
                    .lastHour(p.amount.sum().over(lastHour))
                    .payments(count().over(lastHour))
                    .previous(p.amount.lag().over(perCard)));

    assertThat(activity.collect())
        .containsExactly(
            new Activity(1, 10, 1, null),
            new Activity(2, 30, 2, 10L),
            new Activity(3, 5, 1, null),
            new Activity(4, 90, 2, 20L));
  }

  @Test
  void filtersByAFunction() {
    PaymentFrame unusual =
        payments.filter(p -> p.amount.gt(p.amount.avg().over(partitionBy(p.card)).times(2)));

    assertThat(unusual.collect().stream().map(Payment::id).toList()).containsExactly(4L);
  }

  @Test
  void addsAViewAndTakesABareKeyAsItsWindow() {
    PaymentFrame running =
        payments
            .withColumn(p -> p.amount.sum().over(p.paidAt))
            .filter((p, total) -> rank().over(total.desc()).le(2))
            .select((p, total) -> p.withAmount(total));

    assertThat(running.collect().stream().map(Payment::amount).toList()).containsExactly(35L, 105L);
  }

  @Test
  void smoothsADynamicFrame() {
    DataFrame frame = payments.dynamic();

    OverWindow<Object> around = orderBy("paidAt").rows(preceding(1), following(1));
    DataFrame smooth = frame.withColumn("typical", col("amount").median().over(around));

    assertThat(smooth.sort("id").collect().stream().map(row -> row.get("typical")).toList())
        .containsExactly(15.0, 10.0, 20.0, 37.5)
        .inOrder();
  }
}
