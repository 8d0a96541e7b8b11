package dev.typeframe.usage.models;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.AsyncOptions;
import dev.typeframe.CloseableIterator;
import dev.typeframe.DataFrame;
import dev.typeframe.Late;
import dev.typeframe.Schema;
import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.error.UserCodeException;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.internal.stream.Feed;
import dev.typeframe.function.AsyncRowFunction;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Sessions;
import dev.typeframe.usage.streaming.Streams;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class MapAsyncTest {
  private static final RowType IDS = RowType.of().with("id", DataType.LONG);
  private static final RowType TIMES = RowType.of().with("at", DataType.INSTANT);
  private static final AsyncOptions QUICK =
      AsyncOptions.defaults().withBackoff(Duration.ofMillis(1));
  private static final AtomicInteger calls = new AtomicInteger();
  private static final AtomicInteger open = new AtomicInteger();
  private static final AtomicInteger most = new AtomicInteger();

  @Schema
  record Item(long id) {}

  @Schema
  record Priced(long id, long cents) {}

  @BeforeEach
  void reset() {
    calls.set(0);
    open.set(0);
    most.set(0);
  }

  private static <T> CompletableFuture<T> after(long millis, T value) {
    return new CompletableFuture<T>().completeOnTimeout(value, millis, TimeUnit.MILLISECONDS);
  }

  /** Later items are answered sooner. */
  private static CompletableFuture<Long> fetchPrice(long id) {
    return after(10 - id % 10, id * 100);
  }

  @Test
  void keepsTheOrderOfASortOnEveryRoute() {
    for (FlinkSession flink : List.of(Sessions.local(), Sessions.table(), Streams.session(2))) {
      ItemFrame items = flink.range(30).as(ItemFrame.SCHEMA).sort(i -> i.id.desc());

      PricedFrame priced =
          items.mapAsync(
              PricedFrame.SCHEMA,
              item -> fetchPrice(item.id()).thenApply(cents -> new Priced(item.id(), cents)),
              AsyncOptions.defaults().withConcurrency(50).withRetries(3));

      assertThat(priced.filter(p -> p.cents.gt(0)).collect())
          .containsExactlyElementsIn(
              LongStream.range(1, 30).mapToObj(i -> new Priced(30 - i, (30 - i) * 100)).toList())
          .inOrder();
    }
  }

  @Test
  void theConcurrencyBoundsAllTasksTogether() {
    DataFrame answered =
        Sessions.local()
            .range(40_000)
            .mapAsync(
                IDS,
                row -> {
                  most.accumulateAndGet(open.incrementAndGet(), Math::max);
                  return after(row.getLong("id") % 20_000 < 50 ? 5 : 0, row)
                      .whenComplete((value, failure) -> open.decrementAndGet());
                },
                QUICK.withConcurrency(5));

    assertThat(answered.agg(col("id").sum()).collect().get(0).get(0)).isEqualTo(799_980_000L);
    assertThat(most.get()).isAtMost(5);
    assertThat(most.get()).isAtLeast(2);
  }

  @Test
  void aResultThatIsReadTwiceIsFetchedOnce() {
    DataFrame answered =
        Sessions.local()
            .range(5)
            .mapAsync(IDS, row -> completedFuture(Row.of((long) calls.incrementAndGet())));

    assertThat(answered.unionAll(answered.filter(col("id").gt(2))).collect()).hasSize(8);
    assertThat(calls.get()).isEqualTo(5);
  }

  @Test
  void retriesFailuresAndTimeoutsAndInterruptsWhatBlocks() {
    DataFrame answered =
        Sessions.local()
            .range(1)
            .mapAsync(
                IDS,
                row ->
                    switch (calls.incrementAndGet()) {
                      case 1 -> throw new IOException("at once");
                      case 2 -> failedFuture(new IOException("later"));
                      case 3 -> new CompletableFuture<>();
                      case 4 -> {
                        new CountDownLatch(1).await();
                        yield null;
                      }
                      default -> completedFuture(row);
                    },
                QUICK.withRetries(20).withTimeout(Duration.ofMillis(100)));

    assertThat(answered.collect()).hasSize(1);
    assertThat(calls.get()).isAtLeast(5);
  }

  @Test
  void failuresNameTheStepAndTheRow() {
    DataFrame rows = Sessions.local().range(7, 8);
    AsyncOptions onlyIo = QUICK.withRetries(5).withRetryIf(e -> e instanceof IOException);
    DataFrame failing =
        rows.mapAsync(
            IDS,
            row ->
                failedFuture(
                    calls.incrementAndGet() < 3
                        ? new IOException("again")
                        : new IllegalStateException("no price")),
            onlyIo);

    UserCodeException failure = assertThrows(UserCodeException.class, failing::collect);
    assertThat(failure)
        .hasMessageThat()
        .containsMatch(
            "mapAsync \\(at MapAsyncTest.java:\\d+\\) failed after 3 attempts on the row with id = 7: .*no price");
    assertThat(failure).hasCauseThat().isInstanceOf(IllegalStateException.class);
    assertThat(failure.getCause().getStackTrace()[0].getFileName()).isEqualTo("MapAsyncTest.java");

    DataFrame silent =
        rows.mapAsync(
            IDS, row -> new CompletableFuture<>(), QUICK.withTimeout(Duration.ofMillis(5)));
    assertThat(assertThrows(DataException.class, silent::collect))
        .hasMessageThat()
        .contains("id = 7: There was no reply within");

    DataFrame unfit = rows.mapAsync(IDS, row -> completedFuture(Row.of("seven")), onlyIo);
    assertThat(assertThrows(DataException.class, unfit::collect))
        .hasMessageThat()
        .contains("id = 7: Cannot store 'seven' in column 'id'");

    Object client = new Object();
    assertThat(
            assertThrows(
                PlanException.class,
                () -> rows.mapAsync(IDS, row -> completedFuture(Row.of(client)))))
        .hasMessageThat()
        .contains("java.lang.Object");
  }

  @Test
  void nothingAfterAFailedRowComesOut() {
    AsyncRowFunction<Row, Row> failsOnTwo =
        row ->
            row.getLong("id") == 2
                ? after(20, row).thenCompose(late -> failedFuture(new Unserializable()))
                : completedFuture(row);
    for (FlinkSession flink : List.of(Sessions.local(), Streams.session(1))) {
      for (int run = 0; run < 3; run++) {
        List<Long> seen = new ArrayList<>();
        try (CloseableIterator<Row> rows = flink.range(5).mapAsync(IDS, failsOnTwo).iterRows()) {
          assertThat(
                  assertThrows(
                      UserCodeException.class,
                      () -> rows.forEachRemaining(row -> seen.add(row.getLong("id")))))
              .hasMessageThat()
              .contains("id = 2");
        }
        assertThat(seen).containsNoneOf(3L, 4L);
      }
    }
  }

  @Test
  void aClassIsOpenedAndClosedInItsTask() throws InterruptedException {
    assertThat(Sessions.local().range(2).mapAsync(IDS, new Connected()).collect()).hasSize(2);
    assertThat(calls.get()).isEqualTo(1);
    Connected.closed.await();
  }

  @Test
  void aPartitionThatEndsWaitsForItsAnswersBeforeWindowsPassItOver() {
    FlinkSession flink = Streams.session(2);
    Feed slow = Feed.unbounded(TIMES, 1);
    Feed fast = Feed.unbounded(TIMES, 1);
    slow.send(0, Instant.ofEpochSecond(1));
    slow.end(0);
    fast.send(0, Instant.ofEpochSecond(2));
    fast.send(0, Instant.ofEpochSecond(25));

    List<Row> windows =
        timed(slow.frame(flink))
            .mapAsync(TIMES, row -> after(500, row))
            .unionAll(timed(fast.frame(flink)).mapAsync(TIMES, row -> after(0, row)))
            .tumble("at", Duration.ofSeconds(10))
            .groupBy("window_start")
            .agg(count().as("rows"))
            .take(1);

    assertThat(windows.get(0).getLong("rows")).isEqualTo(2);
  }

  @Test
  void updatesAreAnsweredOnceFinalOrElseRefused() {
    FlinkSession flink = Streams.session(2);
    DataFrame total =
        flink
            .range(5)
            .agg(count().as("id"))
            .mapAsync(IDS, row -> after(calls.incrementAndGet(), row));
    DataFrame endless = Feed.unbounded(IDS, 1).frame(flink).agg(count().as("id"));

    assertThat(Streams.folded(total).stream().map(row -> row.get(0)).toList()).containsExactly(5L);
    assertThat(calls.get()).isEqualTo(1);
    assertThat(assertThrows(PlanException.class, () -> endless.mapAsync(IDS, row -> after(0, row))))
        .hasMessageThat()
        .contains("cannot take updates");
  }

  private static DataFrame timed(DataFrame rows) {
    return rows.withEventTime("at", Duration.ZERO, Late.FAIL);
  }

  private static final class Unserializable extends RuntimeException {
    @SuppressWarnings("unused") // It is there to fail serialization.
    private final Object connection = new Object();
  }

  private static final class Connected implements AsyncRowFunction<Row, Row> {
    static final CountDownLatch closed = new CountDownLatch(1);

    @Override
    public void open() {
      calls.incrementAndGet();
    }

    @Override
    public CompletionStage<Row> apply(Row row) {
      return completedFuture(row);
    }

    @Override
    public void close() {
      closed.countDown();
    }
  }
}
