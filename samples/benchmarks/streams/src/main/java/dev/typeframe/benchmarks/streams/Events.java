package dev.typeframe.benchmarks.streams;

import static java.util.Objects.requireNonNull;

import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** One stream of events, split by kind. A kind that nobody asks for is not generated. */
public final class Events<P, A, B> {
  private final Emitter<P, A, B, ?, ?> emitter;
  private final SingleOutputStreamOperator<B> stream;

  Events(StreamExecutionEnvironment env, EventFormat<P, A, B, ?, ?> format, Pace pace) {
    Ticks ticks = new Ticks(pace);
    emitter = new Emitter<>(format, pace);
    stream = env.fromSource(ticks, ticks.watermarks(), "Ticks").process(emitter, format.bidType());
  }

  public DataStream<P> persons() {
    emitter.persons = new OutputTag<>("persons", emitter.format.personType());
    return stream.getSideOutput(emitter.persons);
  }

  public DataStream<A> auctions() {
    emitter.auctions = new OutputTag<>("auctions", emitter.format.auctionType());
    return stream.getSideOutput(emitter.auctions);
  }

  public DataStream<B> bids() {
    emitter.bids = true;
    return stream;
  }

  private static final class Emitter<P, A, B, S, T> extends ProcessFunction<Long, B> {
    private static final long serialVersionUID = 1L;

    final EventFormat<P, A, B, S, T> format;
    private final Pace pace;
    @Nullable OutputTag<P> persons;
    @Nullable OutputTag<A> auctions;
    boolean bids;
    private transient @Nullable Generator<P, A, B, S, T> generator;

    Emitter(EventFormat<P, A, B, S, T> format, Pace pace) {
      this.format = format;
      this.pace = pace;
    }

    @Override
    public void open(OpenContext context) {
      generator = new Generator<>(format, pace);
    }

    @Override
    public void processElement(Long millis, Context context, Collector<B> output) {
      Generator<P, A, B, S, T> make = requireNonNull(generator);
      T time = format.time(millis);
      long first =
          pace.firstEvent(getRuntimeContext().getTaskInfo().getIndexOfThisSubtask(), millis);
      for (long event = first; event < first + pace.eventsPerTick(); event++) {
        long place = event % Generator.ROUND;
        if (place > Generator.AUCTIONS) {
          if (bids) {
            output.collect(make.bid(event, time));
          }
        } else if (place > 0) {
          if (auctions != null) {
            context.output(auctions, make.auction(event, time, millis));
          }
        } else if (persons != null) {
          context.output(persons, make.person(event, time));
        }
      }
    }
  }
}
