package dev.typeframe.benchmarks.typeframe.transform;

import static org.apache.flink.table.api.Expressions.$;

import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.streams.SharedCluster;
import dev.typeframe.flink.RecordTypes;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.types.Row;

/** The steps with Flink's own APIs, on the same serializers. */
final class HandWrittenJob extends OrderJob {
  private static final TypeInformation<Amount> AMOUNTS = RecordTypes.of(AmountFrame.SCHEMA);

  HandWrittenJob(SharedCluster cluster, DataSet data, String name) {
    super(cluster, data, name);
  }

  @Override
  DataStream<Amount> filterAndProject(DataStream<Order> orders) {
    return orders
        .filter(o -> o.price() > 100)
        .map(o -> new Amount(o.id(), o.price() * o.quantity()), AMOUNTS);
  }

  @Override
  DataStream<Amount> groupedSum(DataStream<Order> orders) {
    return finalSums(
        orders
            .map(o -> new Amount(o.customer(), o.price()), AMOUNTS)
            .keyBy(Amount::key, Types.LONG)
            .reduce((a, b) -> new Amount(a.key(), a.amount() + b.amount())));
  }

  @Override
  DataStream<Amount> lambda(DataStream<Long> numbers, long customers) {
    StreamTableEnvironment tables =
        StreamTableEnvironment.create(numbers.getExecutionEnvironment());
    tables
        .getConfig()
        .set("table.exec.mini-batch.enabled", "true")
        .set("table.exec.mini-batch.allow-latency", "200 ms")
        .set("table.exec.mini-batch.size", "100000");
    DataStream<Row> orders =
        numbers.map(
            number -> {
              Order o = order(number, customers);
              return Row.of(o.id(), o.customer(), o.price(), o.quantity(), o.note());
            },
            Types.ROW(Types.LONG, Types.LONG, Types.LONG, Types.INT, Types.STRING));
    DataStream<Row> charged =
        tables
            .toDataStream(tables.fromDataStream(orders).filter($("f2").isGreater(100)))
            .map(
                row ->
                    Row.of(
                        row.getField(1),
                        charge(row.getFieldAs(2), row.getFieldAs(3), row.getFieldAs(4))),
                Types.ROW(Types.LONG, Types.LONG));
    Table sums = tables.fromDataStream(charged).groupBy($("f0")).select($("f0"), $("f1").sum());
    return finalSums(
        tables
            .toChangelogStream(
                sums, org.apache.flink.table.api.Schema.derived(), ChangelogMode.upsert())
            .map(row -> new Amount(row.getFieldAs(0), row.getFieldAs(1)), AMOUNTS));
  }

  /** In streaming mode Flink gives running sums, and only the last of each is the answer. */
  private DataStream<Amount> finalSums(DataStream<Amount> sums) {
    return streams() ? sums.transform("Last", AMOUNTS, new LastPerKey()) : sums;
  }

  /** Is spared the checkpoints that a real job would need of it. */
  private static final class LastPerKey extends AbstractStreamOperator<Amount>
      implements OneInputStreamOperator<Amount, Amount>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    private final Map<Long, Amount> last = new HashMap<>();

    @Override
    public void processElement(StreamRecord<Amount> sum) {
      last.put(sum.getValue().key(), sum.getValue());
    }

    @Override
    public void endInput() {
      last.values().forEach(sum -> output.collect(new StreamRecord<>(sum)));
    }
  }
}
