package dev.typeframe.benchmarks.contest;

import dev.typeframe.benchmarks.data.DataGenerator;
import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.worker.Answers;
import dev.typeframe.benchmarks.worker.Reply;
import dev.typeframe.benchmarks.worker.Request;
import dev.typeframe.benchmarks.worker.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Runs each query on every contestant in turn, round after round. An engine has one JVM for the
 * whole contest, and only one is at work at a time.
 */
public final class Contest {
  /** A JVM's first query also loads and compiles the engine, so it is warmed up more often. */
  private static final int FIRST_WARM_UPS = 3;

  private static final Duration LONGEST_REST = Duration.ofSeconds(1);
  private static final int REST_CHECK_MILLIS = 50;

  private final Options options;
  private final DataSet data;
  private final DataSet warmUpData;
  private final Timing timing;
  private final List<Contestant> contestants;
  private final Path answer;
  private final Journal journal;
  private final Results results;
  private final Map<EngineKind, WorkerProcess> workers = new EnumMap<>(EngineKind.class);

  private Contest(Options options, DataSet data, Timing timing) throws IOException {
    if (!data.suite().queries().containsAll(options.queries)) {
      throw new IllegalArgumentException(
          "%s has an unknown query; choose from %s."
              .formatted(options.queries, data.suite().queries()));
    }
    this.options = options;
    this.data = data;
    this.warmUpData = data.at(Math.min(data.scale(), options.warmUpScale));
    this.timing = timing;
    this.contestants = options.engines.stream().map(Contestant::parse).toList();
    String name =
        "%s-%s-%s-%s"
            .formatted(data.name(), data.format(), timing, options.heap)
            .toLowerCase(Locale.ROOT);
    this.journal = new Journal(Options.HOME.resolve("target/results/" + name + ".properties"));
    this.results = new Results(name, options.queries, contestants, journal);
    this.answer = Files.createTempFile("answer", ".tsv");
  }

  public static Results run(Options options, DataSet data, Timing timing) throws Exception {
    Contest contest = new Contest(options, data, timing);
    try {
      DataGenerator.generate(data);
      DataGenerator.generate(contest.warmUpData);
      for (String query : options.queries) {
        if (options.explain) {
          contest.explain(query);
        } else {
          contest.time(query);
        }
      }
      return contest.results;
    } finally {
      for (EngineKind engine : EngineKind.values()) {
        contest.stop(engine);
      }
      Files.delete(contest.answer);
    }
  }

  private void explain(String query) throws IOException, QueryFailure {
    for (Contestant contestant : contestants) {
      worker(contestant)
          .ask(new Request(data, query, contestant.switches(), Duration.ZERO, true, answer));
      System.out.printf("== %s on %s%n%s%n", query, contestant, Files.readString(answer));
    }
  }

  private void time(String query) throws Exception {
    for (Contestant contestant : contestants) {
      if (!options.resumed.contains(contestant.engine().toString())) {
        journal.put(query, contestant, Figure.NONE);
      } else if (journal.get(query, contestant).rounds() > 0) {
        results.noteResumed(contestant);
      }
    }
    Set<Contestant> warm = new HashSet<>();
    Set<Contestant> failed = new HashSet<>();
    for (int round = 1; round <= options.rounds; round++) {
      for (Contestant contestant : contestants) {
        Figure figure = journal.get(query, contestant);
        if (failed.contains(contestant) || figure.rounds() >= round) {
          continue;
        }
        try {
          if (warm.add(contestant)) {
            warmUp(query, contestant);
          }
          Reply reply = measure(query, contestant);
          journal.put(query, contestant, figure.plus(reply));
          results.noteRemark(query, contestant, reply.remark());
          System.out.printf(
              "%s round %d %s: %s ms %s%n",
              query, round, contestant, Markdown.number(reply.millis()), reply.remark());
        } catch (QueryFailure e) {
          failed.add(contestant);
          journal.put(query, contestant, Figure.NONE);
          results.noteFailure(query + " failed on " + contestant + ": " + e.getMessage());
          stop(contestant.engine());
          warm.removeIf(other -> other.engine() == contestant.engine());
        }
      }
    }
  }

  private void warmUp(String query, Contestant contestant) throws IOException, QueryFailure {
    boolean first = timing == Timing.WARM && !workers.containsKey(contestant.engine());
    for (int i = 0; i < (first ? FIRST_WARM_UPS : 1); i++) {
      worker(contestant)
          .ask(new Request(warmUpData, query, contestant.switches(), timing.warmUp, false, answer));
    }
  }

  private Reply measure(String query, Contestant contestant) throws Exception {
    Request request = new Request(data, query, contestant.switches(), timing.round, false, answer);
    Reply reply =
        timing == Timing.COLD
            ? askNewWorker(contestant, request)
            : askRestedWorker(contestant, request);
    Optional<String> difference =
        data.suite().streams()
            ? differenceFromPeer(query, contestant)
            : Referee.difference(data, query, reply.constant(), answer);
    if (difference.isPresent()) {
      throw new QueryFailure(difference.get());
    }
    return reply;
  }

  /**
   * DuckDB runs no streams, so there the first answer that a peer has ever given is the right one.
   */
  private Optional<String> differenceFromPeer(String query, Contestant contestant)
      throws IOException {
    Path expected = Referee.expected(data, query, 0);
    if (!Files.exists(expected) && contestant.engine().isPeer()) {
      Files.copy(answer, expected);
    }
    if (!Files.exists(expected)) {
      results.noteUnchecked(query);
      return Optional.empty();
    }
    return Answers.difference("", Files.readAllLines(expected), Files.readAllLines(answer));
  }

  /** A JVM goes on compiling for a moment after its turn, which would slow the next one down. */
  private Reply askRestedWorker(Contestant contestant, Request request) throws Exception {
    long deadline = System.nanoTime() + LONGEST_REST.toNanos();
    do {
      Thread.sleep(REST_CHECK_MILLIS);
    } while (workers.values().stream().filter(WorkerProcess::hasRested).count() < workers.size()
        && System.nanoTime() < deadline);
    return worker(contestant).ask(request);
  }

  private Reply askNewWorker(Contestant contestant, Request request) throws Exception {
    for (EngineKind engine : EngineKind.values()) {
      stop(engine);
    }
    long start = System.nanoTime();
    Reply reply = worker(contestant).ask(request);
    return new Reply(
        Times.millisSince(start), reply.constant(), reply.peakMegabytes(), reply.remark());
  }

  private WorkerProcess worker(Contestant contestant) throws IOException {
    WorkerProcess worker = workers.get(contestant.engine());
    if (worker == null) {
      worker = new WorkerProcess(contestant.engine(), options);
      workers.put(contestant.engine(), worker);
    }
    return worker;
  }

  private void stop(EngineKind engine) throws IOException, InterruptedException {
    WorkerProcess worker = workers.remove(engine);
    if (worker != null) {
      worker.stop();
    }
  }
}
