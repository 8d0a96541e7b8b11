package dev.typeframe.benchmarks.systems;

import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.lit;
import static dev.typeframe.Functions.proctime;

import dev.typeframe.DataFrame;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.connector.Database;
import dev.typeframe.flink.connector.KafkaCluster;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import java.time.LocalDateTime;
import java.util.stream.IntStream;

/** The work in Typeframe, with its default settings. */
record TypeframeSide(FlinkSession flink, KafkaCluster kafka, Database database) implements Side {
  private static final RowType COLUMNS =
      RowType.of(
          new Field("id", DataType.LONG),
          new Field("customer", DataType.LONG),
          new Field("note", DataType.STRING),
          new Field("amount", DataType.decimal(12, 2)),
          new Field("placed", DataType.DATE_TIME));

  @Override
  public String readKafka(String topic) {
    return summary(flink.readKafka(COLUMNS, kafka.input(topic).withEndAtLatest()));
  }

  @Override
  public void writeKafka(String topic, long rows) {
    generated(rows).write(kafka.output(topic));
  }

  @Override
  public String scan(String table) {
    return summary(flink.readJdbc(COLUMNS, database.table(table)));
  }

  @Override
  public String lookUp(String table, long rows, long keys) {
    DataFrame probes = flink.range(rows).select(col("id").mod(keys).as("id"));
    return summary(
        probes.joinAsOf(flink.readJdbc(COLUMNS, database.table(table)), proctime(), "id"));
  }

  @Override
  public void writeTable(String table, long rows, boolean upserts) {
    generated(rows)
        .write(upserts ? database.table(table).withUpserts("id") : database.table(table));
  }

  private DataFrame generated(long rows) {
    return flink
        .range(rows)
        .select(
            col("id"),
            col("id").mod(1000).as("customer"),
            col("id").times(7919).cast(DataType.STRING).as("note"),
            col("id").mod(5000).cast(DataType.decimal(12, 2)).as("amount"),
            lit(LocalDateTime.parse("2026-01-01T09:00:01.250")).as("placed"));
  }

  private static String summary(DataFrame rows) {
    Row totals =
        rows.agg(
                count(),
                col("id").sum(),
                col("customer").sum(),
                col("note").length().sum(),
                col("amount").sum(),
                col("placed").max())
            .collect()
            .get(0);
    return IntStream.range(0, totals.size()).mapToObj(totals::get).toList().toString();
  }
}
