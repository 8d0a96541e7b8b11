package dev.typeframe.usage.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.coalesce;
import static dev.typeframe.Functions.when;

import dev.typeframe.Decimal;
import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.usage.Sessions;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The invoices that the bank's statement does not settle, and the payments that match none. */
class ReconciliationTest {
  enum Finding {
    UNPAID,
    WRONG_AMOUNT,
    UNKNOWN
  }

  @Schema
  record Invoice(
      String number, int version, @Decimal(precision = 10, scale = 2) BigDecimal total) {}

  @Schema
  record Transfer(String memo, long cents) {}

  @Schema
  record Paid(String number, @Decimal(precision = 18, scale = 2) BigDecimal total) {}

  @Schema
  record Gap(String number, Finding finding, @Decimal(precision = 19, scale = 2) BigDecimal owed) {}

  @Test
  void findsGaps() {
    FlinkSession flink = Sessions.local();
    InvoiceFrame invoices =
        flink.fromRecords(
            InvoiceFrame.SCHEMA,
            List.of(
                new Invoice("INV-1", 1, new BigDecimal("99.00")),
                new Invoice("INV-1", 2, new BigDecimal("90.00")),
                new Invoice("INV-2", 1, new BigDecimal("40.00")),
                new Invoice("INV-3", 1, new BigDecimal("7.25"))));
    TransferFrame statement =
        flink.fromRecords(
            TransferFrame.SCHEMA,
            List.of(
                new Transfer("inv-1, first half", 4500),
                new Transfer("rest of INV-1", 4500),
                new Transfer("INV-2", 3999),
                new Transfer("INV-8", 1000),
                new Transfer("rent", -50000)));

    PaidFrame payments =
        statement
            .filter(t -> t.cents.gt(0))
            .withColumn(t -> t.memo.upper().extract("INV-\\d+", 0))
            .groupBy((t, number) -> number.orElse("none"))
            .agg(
                (key, t, number) ->
                    PaidFrame.row().number(key).total(t.cents.sum().times(new BigDecimal("0.01"))));
    List<Gap> gaps =
        invoices
            .dropDuplicates(i -> i.number, i -> i.version.desc())
            .fullJoin(payments, (i, p) -> i.number.eq(p.number))
            .withColumn((i, p) -> i.total.orElse(0).minus(p.total.orElse(0)))
            .filter((i, p, owed) -> owed.ne(0))
            .select(
                (i, p, owed) ->
                    GapFrame.row()
                        .number(coalesce(i.number, p.number).orFail())
                        .finding(
                            when(p.isNull(), Finding.UNPAID)
                                .when(i.isNull(), Finding.UNKNOWN)
                                .otherwise(Finding.WRONG_AMOUNT))
                        .owed(owed))
            .sort(g -> g.finding, g -> g.owed.abs().desc())
            .collect();

    assertThat(gaps)
        .containsExactly(
            new Gap("INV-3", Finding.UNPAID, new BigDecimal("7.25")),
            new Gap("INV-2", Finding.WRONG_AMOUNT, new BigDecimal("0.01")),
            new Gap("INV-8", Finding.UNKNOWN, new BigDecimal("-10.00")))
        .inOrder();
  }
}
