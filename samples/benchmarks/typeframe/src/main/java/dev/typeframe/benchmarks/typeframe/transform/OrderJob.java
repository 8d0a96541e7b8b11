package dev.typeframe.benchmarks.typeframe.transform;

import dev.typeframe.Schema;
import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.streams.Digest;
import dev.typeframe.benchmarks.streams.DigestSink;
import dev.typeframe.benchmarks.streams.SharedCluster;
import dev.typeframe.benchmarks.streams.StreamQuery;
import dev.typeframe.flink.RecordTypes;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * A job from generated orders to a digest of amounts. A query's name is its work, and ends in
 * {@code -streaming} unless it runs in batch mode.
 */
abstract class OrderJob extends StreamQuery {
  private static final String STREAMING = "-streaming";
  private static final String[] NOTES = {"gift", "express", "repeat", "first order"};

  @Schema
  record Order(long id, long customer, long price, int quantity, String note) {}

  @Schema
  record Amount(long key, long amount) {}

  OrderJob(SharedCluster cluster, DataSet data, String name) {
    super(cluster, data, name, Set.of());
  }

  /** Keeps the nine in ten orders that cost over 100, as their id and amount. */
  abstract DataStream<Amount> filterAndProject(DataStream<Order> orders);

  /** Gives each customer's final sum of prices. */
  abstract DataStream<Amount> groupedSum(DataStream<Order> orders);

  /** Filters, calls {@link #charge} on each order, and sums per customer. */
  abstract DataStream<Amount> lambda(DataStream<Long> numbers, long customers);

  final boolean streams() {
    return name.endsWith(STREAMING);
  }

  static Order order(long number, long customers) {
    long bits = Digest.mix(number, 1) >>> 8;
    return new Order(
        number,
        bits % customers,
        (bits >>> 24) % 1000,
        (int) (number % 7),
        NOTES[(int) (bits & 3)]);
  }

  static long charge(long price, int quantity, String note) {
    return price * quantity + note.length();
  }

  static DataStream<Order> orders(DataStream<Long> numbers, long customers) {
    return numbers.map(number -> order(number, customers), RecordTypes.of(OrderFrame.SCHEMA));
  }

  @Override
  protected void run() throws Exception {
    job().execute();
  }

  @Override
  public String explain(long constant) throws Exception {
    return job().getExecutionPlan();
  }

  /** A batch job has no checkpoints to tell of. */
  @Override
  public String remark() throws IOException {
    return streams() ? super.remark() : "";
  }

  private StreamExecutionEnvironment job() throws Exception {
    StreamExecutionEnvironment env =
        environment(
            Map.of(
                "pipeline.object-reuse",
                "true",
                "execution.runtime-mode",
                streams() ? "STREAMING" : "BATCH"));
    String work = name.replace(STREAMING, "");
    // So little work needs more rows to outweigh the start of a job.
    long rows = Math.round(data.scale() * (work.equals("filter-project") ? 1e7 : 2e6));
    DataStream<Long> numbers = env.fromSequence(1, rows);
    DataStream<Amount> result =
        switch (work) {
          case "filter-project" -> filterAndProject(orders(numbers, 10_000));
          case "grouped-sum" -> groupedSum(orders(numbers, 10_000));
          case "many-groups" -> groupedSum(orders(numbers, 1_000_000));
          case "lambda" -> lambda(numbers, 10_000);
          default -> throw new IllegalArgumentException("No query " + name);
        };
    result.sinkTo(new DigestSink<>(new Amounts()));
    return env;
  }

  private record Amounts() implements DigestSink.Reader<Amount> {
    @Override
    public boolean adds(Amount amount) {
      return true;
    }

    @Override
    public long hash(Amount amount) {
      return Digest.mix(Digest.mix(0, amount.key()), amount.amount());
    }
  }
}
