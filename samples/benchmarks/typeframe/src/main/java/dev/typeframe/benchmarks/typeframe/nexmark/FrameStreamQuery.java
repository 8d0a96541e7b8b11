package dev.typeframe.benchmarks.typeframe.nexmark;

import dev.typeframe.AnyFrame;
import dev.typeframe.DataFrame;
import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.data.Suite;
import dev.typeframe.benchmarks.streams.DigestSink;
import dev.typeframe.benchmarks.streams.SharedCluster;
import dev.typeframe.benchmarks.streams.StreamQuery;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.SessionOptions;
import dev.typeframe.typed.Frame;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A streaming query as frames, with default settings. */
public final class FrameStreamQuery extends StreamQuery {
  public FrameStreamQuery(SharedCluster cluster, DataSet data, String name, Set<String> switches) {
    super(cluster, data, name, switches);
  }

  @Override
  protected void run() throws Exception {
    StreamExecutionEnvironment env = environment(Map.of());
    try (FlinkSession flink = session(env)) {
      Market market = new Market(flink, events(env, new RecordEvents()));
      if (name.equals(INTO_FILES)) {
        RowQueries.q10(market.bids(), output()).await();
        return;
      }
      AnyFrame frame = build(market);
      if (frame instanceof Frame<?, ?, ?, ?, ?, ?> typed) {
        digest(flink, typed);
      } else {
        flink
            .toChangelogStream(frame)
            .sinkTo(
                new DigestSink<>(
                    data.suite() == Suite.LATENCY ? new Delays() : new Digests.Rows()));
      }
      env.execute(name);
    }
  }

  @Override
  public double millis(double elapsed) {
    if (data.suite() != Suite.LATENCY) {
      return elapsed;
    }
    List<Long> delays = Delays.take();
    return delays.get(delays.size() * 99 / 100);
  }

  @Override
  public String explain(long constant) throws Exception {
    StreamExecutionEnvironment env = environment(Map.of());
    try (FlinkSession flink = session(env)) {
      AnyFrame frame = build(new Market(flink, events(env, new RecordEvents())));
      return frame instanceof Frame<?, ?, ?, ?, ?, ?> typed
          ? typed.explain()
          : ((DataFrame) frame).explain();
    }
  }

  private FlinkSession session(StreamExecutionEnvironment env) {
    SessionOptions options = SessionOptions.defaults();
    return FlinkSession.of(
        env, switches.contains("table") ? options.withTableRouteOnly() : options);
  }

  private <R> void digest(FlinkSession flink, Frame<R, ?, ?, ?, ?, ?> frame) {
    flink.toChangelogStream(frame).sinkTo(new DigestSink<>(new Digests.Records<R>(undetermined())));
  }

  private AnyFrame build(Market market) {
    return switch (data.suite()) {
      case UNTUNED_STREAMS -> DynamicStreamQueries.untuned(name, market);
      case LATENCY -> DynamicStreamQueries.causes(name, market);
      default -> nexmark(market);
    };
  }

  private AnyFrame nexmark(Market market) {
    return switch (name) {
      case "events" -> RowQueries.events(market.bids());
      case "q0" -> RowQueries.q0(market.bids());
      case "q1" -> RowQueries.q1(market.bids());
      case "q2" -> RowQueries.q2(market.bids());
      case "q3" -> JoinQueries.q3(market);
      case "q4" -> JoinQueries.q4(market);
      case "q5" -> WindowQueries.q5(market.bids());
      case "q6" -> JoinQueries.q6(market.auctions(), market.bids());
      case "q7" -> WindowQueries.q7(market.bids());
      case "q8" -> WindowQueries.q8(market);
      case "q9" -> JoinQueries.q9(market.auctions(), market.bids());
      case "q11" -> WindowQueries.q11(market.bids());
      case "q12" -> WindowQueries.q12(market.bids());
      case "q13" -> RowQueries.q13(market);
      case "q14" -> RowQueries.q14(market.bids());
      case "q15" -> new RunningQueries(market.bids()).q15();
      case "q16" -> new RunningQueries(market.bids()).q16();
      case "q17" -> new RunningQueries(market.bids()).q17();
      case "q18" -> new RunningQueries(market.bids()).q18();
      case "q19" -> new RunningQueries(market.bids()).q19();
      case "q20" -> JoinQueries.q20(market);
      case "q21" -> RowQueries.q21(market.bids());
      case "q22" -> RowQueries.q22(market.bids());
      default -> throw new IllegalArgumentException(name);
    };
  }
}
