package dev.typeframe.usage.bridges;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.usage.bridges.Programs.basket;
import static dev.typeframe.usage.bridges.Programs.refusal;
import static dev.typeframe.usage.bridges.Programs.sale;
import static dev.typeframe.usage.bridges.Programs.totals;
import static dev.typeframe.usage.bridges.Programs.totalsPerTenSeconds;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.Change;
import dev.typeframe.ChangeKind;
import dev.typeframe.CloseableIterator;
import dev.typeframe.DataFrame;
import dev.typeframe.error.DataException;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.RecordTypes;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import dev.typeframe.usage.bridges.Programs.Basket;
import dev.typeframe.usage.bridges.Programs.Sale;
import dev.typeframe.usage.bridges.Programs.Stock;
import dev.typeframe.usage.bridges.Programs.Total;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class TablesTest {
  private final StreamExecutionEnvironment env = Programs.streaming();
  private final FlinkSession flink = FlinkSession.of(env);

  @AfterEach
  void closeSession() {
    flink.close();
  }

  @Test
  void sqlCanStandBetweenFrames() {
    SaleFrame sales =
        flink.fromRecords(
            SaleFrame.SCHEMA, List.of(sale("a", 1, 1), sale("b", 3, 2), sale("a", 5, 3)));

    StreamTableEnvironment tables = flink.tableEnvironment();
    tables.createTemporaryView("sales", flink.toTable(sales));
    Table sums = tables.sqlQuery("SELECT SUM(amount) AS total, shop FROM sales GROUP BY shop");
    TotalFrame totals = flink.fromTable(TotalFrame.SCHEMA, sums);

    List<?> pending = List.copyOf(env.getTransformations());
    assertThat(totals.collect()).containsExactly(new Total("a", 6), new Total("b", 3));
    assertThat(env.getTransformations()).isEqualTo(pending);
  }

  @Test
  void everyTypeCrossesATableInBatchMode() {
    env.setRuntimeMode(RuntimeExecutionMode.BATCH);
    List<Basket> baskets = List.of(basket(1), basket(2));
    Table table = flink.toTable(flink.fromRecords(BasketFrame.SCHEMA, baskets));

    assertThat(flink.fromTable(BasketFrame.SCHEMA, table).collect())
        .containsExactlyElementsIn(baskets);
    assertThat(flink.fromTable(table).agg(count()).collect()).containsExactly(Row.of(2L));
    assertThat(flink.fromTable(table).schema().field("uuid").type()).isEqualTo(DataType.STRING);
  }

  @Test
  void eventTimeCrossesATableBothWays() {
    Feed<Sale> feed = new Feed<>(env, RecordTypes.of(SaleFrame.SCHEMA));
    List.of(sale("a", 1, 1), sale("a", 2, 9), sale("a", 4, 15)).forEach(feed::send);
    StreamTableEnvironment tables = StreamTableEnvironment.create(env);
    tables.createTemporaryView(
        "sales", flink.toTable(flink.fromDataStream(SaleFrame.SCHEMA, feed.stream()), tables));
    Table perSecond =
        tables.sqlQuery(
            """
            SELECT shop, SUM(amount) AS amount, window_time AS soldAt
            FROM TUMBLE(TABLE sales, DESCRIPTOR(soldAt), INTERVAL '1' SECOND)
            GROUP BY shop, window_start, window_end, window_time""");

    // The annotation's delay, applied once more, would keep this window open.
    assertThat(totalsPerTenSeconds(flink.fromTable(SaleFrame.SCHEMA, perSecond)).take(1))
        .containsExactly(new Total("a", 3));
  }

  @Test
  void anEndlessFrameUpdatesItsTable() {
    Feed<Sale> feed = new Feed<>(env, RecordTypes.of(SaleFrame.SCHEMA));
    List.of(sale("a", 1, 1), sale("a", 2, 2)).forEach(feed::send);
    Table table = flink.toTable(totals(flink.fromDataStream(SaleFrame.SCHEMA, feed.stream())));
    TotalFrame again = flink.fromTable(TotalFrame.SCHEMA, table);

    assertThat(table.getResolvedSchema().getPrimaryKey().orElseThrow().getColumns())
        .containsExactly("shop");
    assertThat(refusal(() -> flink.toDataStream(again)))
        .containsMatch("fromTable \\(at TablesTest.java:\\d+\\) keeps updating");
    try (CloseableIterator<Change<Total>> changes = again.changelog()) {
      assertThat(List.of(changes.next(), changes.next(), changes.next()))
          .containsExactly(
              new Change<>(ChangeKind.INSERT, new Total("a", 1)),
              new Change<>(ChangeKind.UPDATE_BEFORE, new Total("a", 1)),
              new Change<>(ChangeKind.UPDATE_AFTER, new Total("a", 3)))
          .inOrder();
    }
  }

  @Test
  void aTablesPrimaryKeyCarriesOver() {
    Table table =
        flink.toTable(flink.fromRecords(StockFrame.SCHEMA, List.of(new Stock(1, "a", 2))));
    Table again = flink.toTable(flink.fromTable(table).filter(col("amount").gt(0)));

    assertThat(again.getResolvedSchema().getPrimaryKey().orElseThrow().getColumns())
        .containsExactly("id");
  }

  @Test
  void aTableThatDoesNotFitIsRefusedAtTheCall() {
    StreamTableEnvironment tables = flink.tableEnvironment();
    Function<String, String> asTotals =
        query -> refusal(() -> flink.fromTable(TotalFrame.SCHEMA, tables.sqlQuery(query)));

    assertThat(asTotals.apply("SELECT 'a' AS shop, 1 AS totl")).containsMatch("'total'.*'totl'");
    assertThat(asTotals.apply("SELECT 'a' AS shop, 1.5 AS total")).containsMatch("total.*LONG");
    assertThat(asTotals.apply("SELECT 'a' AS shop, INTERVAL '1' YEAR AS total"))
        .contains("Column 'total' holds INTERVAL");
    assertThat(
            refusal(
                () ->
                    flink.fromTable(
                        tables.from(
                            TableDescriptor.forConnector("none")
                                .schema(
                                    org.apache.flink.table.api.Schema.newBuilder()
                                        .column("a", "INT")
                                        .build())
                                .build()))))
        .containsMatch("^Flink refuses fromTable \\(at TablesTest.java:\\d+\\): .*'none'");
    Table foreign = StreamTableEnvironment.create(Programs.streaming()).fromValues(1);
    assertThat(refusal(() -> flink.fromTable(foreign)))
        .contains("StreamTableEnvironment.create(env)");
  }

  @Test
  void aValueThatCannotCrossNamesItsColumn() {
    Table nulls =
        flink.tableEnvironment().sqlQuery("SELECT CAST(NULL AS STRING) AS shop, 1 AS total");
    DataFrame fine = flink.fromColumns(Map.of("at", List.of(List.of(LocalTime.MAX))));

    assertThat(
            assertThrows(DataException.class, flink.fromTable(TotalFrame.SCHEMA, nulls)::collect))
        .hasMessageThat()
        .contains("null in column 'shop'");
    assertThat(assertThrows(DataException.class, flink.fromTable(flink.toTable(fine))::collect))
        .hasMessageThat()
        .contains("whole milliseconds, unlike 23:59:59.999999999 of column 'at'");
  }
}
