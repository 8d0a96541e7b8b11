package dev.typeframe.samples.transform;

import static dev.typeframe.Functions.count;

import dev.typeframe.Schema;
import dev.typeframe.flink.DataFrameTransform;
import dev.typeframe.flink.TransformOutput;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** An ordinary DataStream job, in which one transform joins two streams and gives two. */
public final class OrderJob {
  @Schema
  public record Order(long id, long customerId, long amount) {}

  @Schema
  public record Customer(long id, String country, long limit) {}

  @Schema
  public record Alert(long orderId, long excess) {}

  @Schema
  public record Revenue(String country, long orders, long total) {}

  private OrderJob() {}

  /** Takes no arguments. */
  public static void main(String[] args) throws Exception {
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
    env.setParallelism(1);
    DataStream<Order> orders =
        env.fromData("1,7,120", "2,8,40", "3,7,900", "4,9,75", "5,8,310").map(OrderJob::parse);
    DataStream<Customer> customers =
        env.fromData(
            new Customer(7, "Norway", 500),
            new Customer(8, "Italy", 300),
            new Customer(9, "Norway", 100));

    Tuple2<DataStream<Alert>, DataStream<Revenue>> results =
        DataFrameTransform.of(OrderFrame.SCHEMA, CustomerFrame.SCHEMA, OrderJob::review)
            .apply(Tuple2.of(orders, customers));

    results.f0.map(alert -> "Order " + alert.orderId() + " is " + alert.excess() + " over").print();
    results.f1.print();
    env.execute("Orders");
  }

  /** Both outputs read the join, which runs once. */
  private static TransformOutput<Tuple2<DataStream<Alert>, DataStream<Revenue>>> review(
      OrderFrame orders, CustomerFrame customers) {
    var placed = orders.join(customers, (o, c) -> o.customerId.eq(c.id));
    AlertFrame alerts =
        placed
            .filter((o, c) -> o.amount.gt(c.limit))
            .select((o, c) -> AlertFrame.row().orderId(o.id).excess(o.amount.minus(c.limit)));
    RevenueFrame revenue =
        placed
            .groupBy((o, c) -> c.country)
            .agg(
                (country, o, c) ->
                    RevenueFrame.row().country(country).orders(count()).total(o.amount.sum()));
    return TransformOutput.of(alerts, revenue);
  }

  private static Order parse(String line) {
    String[] fields = line.split(",", -1);
    return new Order(
        Long.parseLong(fields[0]), Long.parseLong(fields[1]), Long.parseLong(fields[2]));
  }
}
