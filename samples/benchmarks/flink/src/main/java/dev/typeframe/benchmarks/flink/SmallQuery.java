package dev.typeframe.benchmarks.flink;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.lit;

import dev.typeframe.benchmarks.data.SmallTables;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;

/** The small suite's query in the Table API. */
final class SmallQuery {
  private static final TypeInformation<Row> SALE =
      Types.ROW_NAMED(new String[] {"id", "buyer", "amount"}, Types.LONG, Types.LONG, Types.LONG);
  private static final TypeInformation<Row> BUYER =
      Types.ROW_NAMED(new String[] {"id", "country"}, Types.LONG, Types.STRING);
  private static final List<Row> SALES =
      SmallTables.sales().stream().map(row -> Row.of(row.id(), row.buyer(), row.amount())).toList();
  private static final List<Row> BUYERS =
      SmallTables.buyers().stream().map(row -> Row.of(row.id(), row.country())).toList();

  private SmallQuery() {}

  /** The records enter as streams, since {@code fromValues} makes the planner read every one. */
  static Table onRecords(
      StreamExecutionEnvironment streams, StreamTableEnvironment tables, long threshold) {
    return revenue(
        tables.fromDataStream(streams.fromData(SALES, SALE)),
        tables.fromDataStream(streams.fromData(BUYERS, BUYER)),
        threshold);
  }

  static Table onFiles(StreamTableEnvironment tables, long threshold) {
    return revenue(tables.from("sales"), tables.from("buyers"), threshold);
  }

  private static Table revenue(Table sales, Table buyers, long threshold) {
    return sales
        .filter($("amount").isGreater(threshold))
        .join(buyers.select($("id").as("known"), $("country")), $("buyer").isEqual($("known")))
        .groupBy($("country"))
        .select($("country"), $("amount").sum(), lit(1).count());
  }
}
