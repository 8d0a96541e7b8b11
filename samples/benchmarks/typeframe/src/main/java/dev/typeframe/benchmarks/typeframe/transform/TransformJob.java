package dev.typeframe.benchmarks.typeframe.transform;

import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.streams.SharedCluster;
import dev.typeframe.flink.DataFrameTransform;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The steps as transforms. */
public final class TransformJob extends OrderJob {
  public TransformJob(SharedCluster cluster, DataSet data, String name) {
    super(cluster, data, name);
  }

  @Override
  DataStream<Amount> filterAndProject(DataStream<Order> orders) {
    return DataFrameTransform.of(
            OrderFrame.SCHEMA,
            all ->
                all.filter(o -> o.price.gt(100))
                    .select(o -> AmountFrame.row().key(o.id).amount(o.price.times(o.quantity))))
        .apply(orders);
  }

  @Override
  DataStream<Amount> groupedSum(DataStream<Order> orders) {
    return DataFrameTransform.of(
            OrderFrame.SCHEMA,
            all ->
                all.groupBy(o -> o.customer)
                    .agg((customer, o) -> AmountFrame.row().key(customer).amount(o.price.sum())))
        .apply(orders);
  }

  @Override
  DataStream<Amount> lambda(DataStream<Long> numbers, long customers) {
    return DataFrameTransform.of(
            OrderFrame.SCHEMA,
            all ->
                all.filter(o -> o.price.gt(100))
                    .map(
                        AmountFrame.SCHEMA,
                        o -> new Amount(o.customer(), charge(o.price(), o.quantity(), o.note())))
                    .groupBy(a -> a.key)
                    .agg((key, a) -> AmountFrame.row().key(key).amount(a.amount.sum())))
        .apply(orders(numbers, customers));
  }
}
