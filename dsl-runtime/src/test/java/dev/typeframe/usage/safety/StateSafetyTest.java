package dev.typeframe.usage.safety;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typeframe.usage.safety.Setup.Backend;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds every one of the {@link Steps} to the rows of the forced Table route, whatever happens to
 * its job. It runs one seeded slice of the setups; {@code -Dtypeframe.matrix=true} runs them all
 * and the state that outgrows the heap, {@code -Dtypeframe.seed=N} chooses other plans and rows,
 * and {@code -Dtypeframe.steps=a,b} only some steps.
 */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
final class StateSafetyTest {
  private static final long SEED = Long.getLong("typeframe.seed", 1);
  private static final boolean WHOLE_MATRIX = Boolean.getBoolean("typeframe.matrix");
  private static final List<String> STEPS =
      List.of(
          System.getProperty("typeframe.steps", String.join(",", Steps.ALL.keySet()))
              .split(",", -1));
  private static final Events EVENTS = new Events(SEED, 2_000, 0);
  private static final int MOST_ROWS_SHOWN = 8;

  /** So small that even these few rows are evicted and read back again and again. */
  private static final long SMALL_CACHE = 32 << 10;

  @TempDir static Path folder;
  private static MiniCluster cluster;
  private static Map<String, Long> expected;

  private final SplittableRandom random = new SplittableRandom(SEED);

  @BeforeAll
  static void runTheTableRoute() throws Exception {
    cluster = Clusters.start();
    Configuration settings = Setup.of(Backend.HASHMAP, 1).configuration(folder);
    expected = new Run(cluster, STEPS, EVENTS, true, settings).finish();
    assertWithMessage("steps with rows")
        .that(
            expected.keySet().stream()
                .map(row -> row.substring(0, row.indexOf(' ')))
                .distinct()
                .toList())
        .containsExactlyElementsIn(STEPS);
  }

  @AfterAll
  static void stopTheCluster() throws Exception {
    cluster.close();
  }

  @TestFactory
  Stream<DynamicTest> rowsOutlastFailuresAtRandomPoints() {
    List<Setup> all =
        List.of(
            new Setup(Backend.HASHMAP, 2, true),
            new Setup(Backend.ROCKSDB, 2, true),
            new Setup(Backend.HASHMAP, 3, false),
            new Setup(Backend.ROCKSDB, 1, false));
    return slice(all)
        .map(setup -> DynamicTest.dynamicTest(setup.toString(), () -> failRepeatedly(setup)));
  }

  private void failRepeatedly(Setup setup) throws Exception {
    int failures = WHOLE_MATRIX ? 4 : 2;
    Configuration settings =
        withSmallCache(setup)
            .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, failures);
    CachePeaks.take();
    Run run = new Run(cluster, STEPS, EVENTS, false, settings);
    int[] points = points(2 * failures);
    for (int i = 0; i < points.length; i += 2) {
      run.readTo(points[i]);
      run.checkpointWhileReadingTo(points[i + 1]);
      run.fail();
    }
    assertSameRows(run.finish());
    assertThat(CachePeaks.take()).isAtMost(SMALL_CACHE);
  }

  @TestFactory
  Stream<DynamicTest> savepointsRestoreWithOtherTasksAndOnTheOtherBackend() {
    List<List<Setup>> all = new ArrayList<>();
    for (Backend first : Backend.values()) {
      all.add(
          List.of(
              Setup.of(first, 2),
              Setup.of(first, 3),
              Setup.of(first.other(), 1),
              Setup.of(first, 2)));
      all.add(
          List.of(
              Setup.of(first, 3),
              Setup.of(first.other(), 2),
              Setup.of(first, 1),
              Setup.of(first.other(), 3)));
    }
    return slice(all)
        .map(setups -> DynamicTest.dynamicTest(setups.toString(), () -> moveThrough(setups)));
  }

  /** The first job has the default caches, so that a savepoint is all that empties them. */
  private void moveThrough(List<Setup> setups) throws Exception {
    Run run = new Run(cluster, STEPS, EVENTS, false, setups.get(0).configuration(folder));
    int[] points = points(setups.size() - 1);
    for (int i = 0; i < points.length; i++) {
      run.readTo(points[i]);
      String savepoint = run.stop(folder);
      SavedFormats.check(Path.of(URI.create(savepoint)));
      Configuration next =
          withSmallCache(setups.get(i + 1)).set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint);
      run = new Run(cluster, STEPS, EVENTS, false, next);
    }
    assertSameRows(run.finish());
  }

  @TestFactory
  Stream<DynamicTest> stateTenTimesTheHeapFitsOnRocksDb() {
    // Each step takes a minute or more, so the slice has none.
    return STEPS.stream()
        .filter(step -> WHOLE_MATRIX)
        .map(step -> DynamicTest.dynamicTest(step, () -> outgrowTheHeap(step)));
  }

  /** The same rows without their padding, which digests leave out, give the right result. */
  private static void outgrowTheHeap(String step) throws Exception {
    Events narrow = new Events(SEED, SmallHeap.ROWS, 1);
    Configuration settings = Setup.of(Backend.HASHMAP, 1).configuration(folder);
    Map<String, Long> digest = new Run(cluster, List.of(step), narrow, false, settings).finish();

    assertThat(digest).isNotEmpty();
    assertThat(SmallHeap.run(step, SEED, folder)).contains(digest.toString());
  }

  private static <T> Stream<T> slice(List<T> all) {
    return WHOLE_MATRIX ? all.stream() : Stream.of(all.get(Math.floorMod(SEED - 1, all.size())));
  }

  private int[] points(int count) {
    return random.ints(count, 1, EVENTS.count()).sorted().toArray();
  }

  private static Configuration withSmallCache(Setup setup) {
    Configuration settings = setup.configuration(folder);
    settings.setString("typeframe.task.memory", Long.toString(SMALL_CACHE));
    return settings;
  }

  private static void assertSameRows(Map<String, Long> actual) {
    Map<String, Long> surplus = new TreeMap<>(actual);
    expected.forEach((row, count) -> surplus.merge(row, -count, Long::sum));
    surplus.values().removeIf(count -> count == 0);
    assertWithMessage(
            "rows too many or too few with seed %s, in %s",
            SEED,
            surplus.keySet().stream()
                .map(row -> row.substring(0, row.indexOf(' ')))
                .distinct()
                .toList())
        .that(surplus.entrySet().stream().limit(MOST_ROWS_SHOWN).toList())
        .isEmpty();
  }
}
