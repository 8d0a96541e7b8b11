package dev.typeframe.usage.over;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.lit;
import static dev.typeframe.Functions.orderBy;
import static dev.typeframe.Functions.partitionBy;
import static dev.typeframe.Functions.proctime;
import static dev.typeframe.Functions.rank;
import static dev.typeframe.Functions.rowNumber;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.Change;
import dev.typeframe.ChangeKind;
import dev.typeframe.DataFrame;
import dev.typeframe.EventTime;
import dev.typeframe.JoinType;
import dev.typeframe.Late;
import dev.typeframe.Schema;
import dev.typeframe.error.PlanException;
import dev.typeframe.expr.Column;
import dev.typeframe.expr.Expr;
import dev.typeframe.expr.OverWindow;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.RecordTypes;
import dev.typeframe.flink.SessionOptions;
import dev.typeframe.types.Row;
import dev.typeframe.usage.Sessions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.connector.datagen.source.GeneratorFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;

/** Holds OVER, sessions and as-of joins on streams to their bounded results. */
@Timeout(60)
final class StreamedOverTest {
  @Schema
  record Tick(
      long id,
      @Nullable String site,
      @Nullable Integer level,
      @EventTime(delay = "20ms", late = Late.FAIL) Instant seen) {}

  private static final int TICKS = 400;
  private static final int TICKS_PER_CHECKPOINT = 80;
  private static final OverWindow<Object> PER_SITE = partitionBy("site").orderBy("seen");
  private static final AtomicBoolean FAILURE_PENDING = new AtomicBoolean();

  /** Returns ticks that are out of order by less than the delay, with ties and near ties. */
  private static List<Tick> ticks(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> sites = Arrays.asList("a", "b", "é", null);
    List<Tick> ticks = new ArrayList<>();
    for (int id = 0; id < TICKS; id++) {
      Instant seen =
          Instant.EPOCH.plusMillis(id - 100 + random.nextInt(15)).plusNanos(random.nextInt(3));
      ticks.add(
          new Tick(
              id,
              sites.get(random.nextInt(sites.size())),
              random.nextInt(5) == 0 ? null : random.nextInt(9),
              seen));
    }
    return ticks;
  }

  /** Returns the results of all the steps as one frame, so that one job computes them. */
  private static DataFrame allSteps(DataFrame ticks) {
    Column level = col("level");
    OverWindow<Object> total = partitionBy("site").orderBy("seen", "id");
    OverWindow<Object> recent = PER_SITE.range("7 ms");
    DataFrame versions =
        ticks
            .filter(col("id").mod(15).eq(0))
            .select(col("site").as("place"), col("seen").as("since"), col("id").as("version"))
            .withPrimaryKey("place");
    Column samePlace = col("site").eq(col("place"));
    return Stream.of(
            text(
                ticks,
                level.sum().over(PER_SITE),
                level.countDistinct().over(PER_SITE),
                level.median().over(PER_SITE),
                rank().over(PER_SITE)),
            text(
                ticks,
                level.min().over(recent),
                count().over(recent),
                level.maxBy(col("id")).over(recent)),
            text(
                ticks,
                rowNumber().over(total),
                level.lag(2, -1).over(total),
                level.collect().over(total.rows(3)),
                level.variance().over(total.rows(4)).round(5)),
            text(ticks, level.lag().over(total).avg().over(orderBy("seen").range("2 ms"))),
            text(
                ticks.tumble("seen", Duration.ofMillis(50)),
                col("id")
                    .lead()
                    .over(partitionBy("window_end").orderBy(level.desc().nullsFirst(), col("id")))),
            text(
                ticks.session("seen", Duration.ofMillis(5), "site"),
                col("window_start"),
                col("window_end"),
                col("window_time")),
            text(ticks.joinAsOf(versions, JoinType.INNER, col("seen"), samePlace), col("version")),
            text(
                ticks.joinAsOf(
                    versions,
                    JoinType.LEFT,
                    col("seen"),
                    samePlace.and(col("version").mod(2).eq(0))),
                col("since")))
        .reduce(DataFrame::unionAll)
        .orElseThrow();
  }

  private static DataFrame text(DataFrame frame, Expr<?, ?>... values) {
    Column text = col("id").toText();
    for (Expr<?, ?> value : values) {
      text = text.concat(" ").concat(new Column(value.term()).toText().orElse("null"));
    }
    return frame.select(lit(Arrays.toString(values)).as("step"), text.as("values"));
  }

  private static void assertEqualsBatch(
      StreamExecutionEnvironment environment, RateLimiterStrategy<?> pace, long seed)
      throws Exception {
    List<Tick> ticks = ticks(seed);
    var type = RecordTypes.of(TickFrame.SCHEMA);
    GeneratorFunction<Long, Tick> generator = index -> ticks(seed).get(index.intValue());
    DataStream<Tick> stream =
        environment
            .fromSource(
                new DataGeneratorSource<>(generator, TICKS, pace, type),
                WatermarkStrategy.noWatermarks(),
                "ticks")
            .setParallelism(1)
            .map(StreamedOverTest::failingOnce, type);
    try (FlinkSession session = FlinkSession.of(environment)) {
      DataFrame streamed = allSteps(session.fromDataStream(TickFrame.SCHEMA, stream).dynamic());
      assertThat(streamed.explain()).doesNotContain("until the input ends");
      assertThat(
              session.toDataStream(streamed).executeAndCollect(100 * TICKS).stream()
                  .map(row -> Row.of(row.getField(0), row.getField(1)))
                  .toList())
          .containsExactlyElementsIn(
              allSteps(Sessions.local().fromRecords(TickFrame.SCHEMA, ticks).dynamic()).collect());
    }
  }

  private static Tick failingOnce(Tick tick) {
    if (tick.id() == TICKS * 3 / 4 && FAILURE_PENDING.getAndSet(false)) {
      throw new IllegalStateException("The failure that the test asked for");
    }
    return tick;
  }

  private static void assertRecovers(String stateBackend, int parallelism) throws Exception {
    Configuration settings = new Configuration();
    settings.set(StateBackendOptions.STATE_BACKEND, stateBackend);
    settings.set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay");
    settings.set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_DELAY, Duration.ZERO);
    StreamExecutionEnvironment environment =
        StreamExecutionEnvironment.createLocalEnvironment(parallelism, settings);
    environment.enableCheckpointing(20);
    FAILURE_PENDING.set(true);
    assertEqualsBatch(
        environment, RateLimiterStrategy.perCheckpoint(TICKS_PER_CHECKPOINT), 10 + parallelism);
    assertThat(FAILURE_PENDING.get()).isFalse();
  }

  @BeforeEach
  void noFailureIsPending() {
    FAILURE_PENDING.set(false);
  }

  @Test
  void equalsBatchInOneTaskAndInTwo() throws Exception {
    for (int parallelism = 1; parallelism <= 2; parallelism++) {
      assertEqualsBatch(
          StreamExecutionEnvironment.createLocalEnvironment(parallelism),
          RateLimiterStrategy.perSecond(1_000),
          parallelism);
    }
  }

  @Test
  void equalsBatchAfterAFailureOnTheHeap() throws Exception {
    assertRecovers("hashmap", 2);
  }

  @Test
  void equalsBatchAfterAFailureOnRocksDb() throws Exception {
    assertRecovers("rocksdb", 1);
  }

  @Test
  void anyOtherWindowWaitsForTheEndOfABoundedStream() {
    Function<FlinkSession, DataFrame> steps =
        session ->
            session
                .fromRecords(TickFrame.SCHEMA, ticks(3))
                .dynamic()
                .groupBy("level")
                .agg(count().as("n"))
                .withColumn("next", col("n").lead().over("level"));
    try (FlinkSession session = FlinkSession.local(SessionOptions.defaults().withStreamingMode())) {
      assertThat(steps.apply(session).collect())
          .containsExactlyElementsIn(steps.apply(Sessions.local()).collect());
    }
  }

  @Test
  void givesRowsOfAnEndlessStreamByEventTimeAndByTheClock() {
    StreamExecutionEnvironment environment = StreamExecutionEnvironment.createLocalEnvironment(1);
    try (FlinkSession session = FlinkSession.of(environment)) {
      TickFrame ticks = endless(session, environment);
      DataFrame sums =
          ticks
              .dynamic()
              .select(col("id"), col("id").sum().over("seen").as("total"))
              .select(col("total"), col("id").sum().over(orderBy(proctime()).rows(1)).as("pair"));
      assertThat(sums.take(4, Duration.ofMinutes(1)))
          .containsExactly(Row.of(0L, 0L), Row.of(1L, 1L), Row.of(3L, 3L), Row.of(6L, 5L))
          .inOrder();
    }
  }

  @Test
  void refusesWhatAnEndlessStreamCannotGiveAndMarksStateThatGrows() {
    StreamExecutionEnvironment environment = StreamExecutionEnvironment.createLocalEnvironment(1);
    try (FlinkSession session = FlinkSession.of(environment)) {
      DataFrame ticks = endless(session, environment).dynamic();
      assertRefused(
          "lead(id, 1) needs rows that have yet to come",
          () -> ticks.select(col("id").lead().over(PER_SITE)));
      assertRefused("ascending time", () -> ticks.select(rank().over(col("seen").desc())));
      assertRefused("ascending time", () -> ticks.select(count().over(partitionBy("site"))));
      assertRefused("needs event time", () -> ticks.select(count().over("id")));
      assertRefused(
          "cannot take updates",
          () ->
              ticks.groupBy("site").agg(col("seen").max().as("seen")).select(count().over("seen")));
      assertRefused(
          "Say what happens to them",
          () -> ticks.withEventTime("seen", Duration.ZERO).select(count().over(PER_SITE)));

      DataFrame running = ticks.withColumn("n", count().over(PER_SITE));
      assertThat(running.explain()).contains("without bound");
      assertThat(running.withTimeToLive(Duration.ofHours(1)).explain())
          .doesNotContain("without bound");
      assertThat(ticks.withColumn("n", count().over(PER_SITE.range("1 h"))).explain())
          .doesNotContain("without bound");
    }
  }

  @Test
  void joinsAsOfAChangelog() {
    StreamExecutionEnvironment environment = StreamExecutionEnvironment.createLocalEnvironment(1);
    Tick first = new Tick(1, "a", 10, Instant.ofEpochSecond(1));
    Tick second = new Tick(2, "a", 20, Instant.ofEpochSecond(5));
    Tick other = new Tick(3, "b", 30, Instant.ofEpochSecond(4));
    DataStream<Change<Tick>> changes =
        environment.fromData(
            List.of(
                new Change<>(ChangeKind.INSERT, first),
                new Change<>(ChangeKind.INSERT, other),
                new Change<>(ChangeKind.UPDATE_BEFORE, first),
                new Change<>(ChangeKind.UPDATE_AFTER, second)),
            RecordTypes.changesOf(TickFrame.SCHEMA));
    try (FlinkSession session = FlinkSession.of(environment)) {
      DataFrame versions =
          session
              .fromChangelogStream(TickFrame.SCHEMA, changes)
              .dynamic()
              .select(col("site"), col("seen").as("since"), col("level").as("rate"))
              .withPrimaryKey("site");
      List<Tick> ticks =
          LongStream.of(0, 4, 5)
              .mapToObj(id -> new Tick(id, "a", null, Instant.ofEpochSecond(id)))
              .toList();
      DataFrame joined =
          session.fromRecords(TickFrame.SCHEMA, ticks).dynamic().joinAsOf(versions, "seen", "site");
      assertThat(joined.select("id", "rate").collect())
          .containsExactly(Row.of(4L, 10), Row.of(5L, 20));
    }
  }

  private static void assertRefused(String message, Executable call) {
    assertThat(assertThrows(PlanException.class, call)).hasMessageThat().contains(message);
  }

  private static TickFrame endless(FlinkSession session, StreamExecutionEnvironment environment) {
    return session.fromDataStream(
        TickFrame.SCHEMA,
        environment.fromSource(new EndlessTicks(), WatermarkStrategy.noWatermarks(), "ticks"));
  }

  private static final class EndlessTicks extends DataGeneratorSource<Tick> {
    private static final long serialVersionUID = 1L;

    EndlessTicks() {
      super(
          id -> new Tick(id, "a", 0, Instant.ofEpochSecond(id)),
          Long.MAX_VALUE,
          RateLimiterStrategy.perSecond(100),
          RecordTypes.of(TickFrame.SCHEMA));
    }

    @Override
    public Boundedness getBoundedness() {
      return Boundedness.CONTINUOUS_UNBOUNDED;
    }
  }
}
