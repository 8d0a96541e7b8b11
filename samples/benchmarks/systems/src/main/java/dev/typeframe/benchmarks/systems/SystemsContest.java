package dev.typeframe.benchmarks.systems;

import static java.util.Objects.requireNonNull;

import dev.typeframe.benchmarks.contest.Markdown;
import dev.typeframe.benchmarks.streams.SharedCluster;
import dev.typeframe.benchmarks.worker.Times;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.connector.Database;
import dev.typeframe.flink.connector.KafkaCluster;
import dev.typeframe.samples.enrichment.LocalKafka;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lets Typeframe and Flink SQL take turns at each piece of work, in one JVM with the broker. The
 * first round warms up. Each result, or what a write has left, must be the same on both sides.
 */
public final class SystemsContest {
  private static final int ROUNDS = 3;
  private static final long READ_ROWS = 1_000_000;
  private static final long WRITTEN_ROWS = 300_000;
  private static final long LOOKUP_KEYS = 20_000;

  /**
   * The timed part. It is given a fresh topic and table of this name, and returns how to check it.
   */
  private interface Work {
    Result run(Side side, String fresh) throws Exception;
  }

  private interface Result {
    String summary() throws Exception;
  }

  private final LocalKafka kafka;
  private final String url;
  private final List<Side> sides;
  private int targets;

  private SystemsContest(LocalKafka kafka, String url, List<Side> sides) {
    this.kafka = kafka;
    this.url = url;
    this.sides = sides;
  }

  /**
   * Takes how the names of the work to do start, such as Kafka; or nothing for all. The variable
   * TYPEFRAME_POSTGRES holds the address of an empty database.
   */
  public static void main(String[] args) throws Exception {
    String url =
        requireNonNull(
            System.getenv("TYPEFRAME_POSTGRES"),
            "Start the benchmark through tools/with-postgres.");
    try (LocalKafka kafka = new LocalKafka();
        FlinkSession flink = FlinkSession.local();
        SharedCluster cluster = new SharedCluster()) {
      Side typeframe = new TypeframeSide(flink, KafkaCluster.at(kafka.address()), Database.at(url));
      new SystemsContest(
              kafka, url, List.of(typeframe, new FlinkSide(cluster, kafka.address(), url)))
          .run(typeframe, String.join(" ", args));
    }
  }

  private void run(Side checker, String wanted) throws Exception {
    String input = freshTarget();
    checker.writeKafka(input, READ_ROWS);
    checker.writeTable(input, READ_ROWS, false);
    execute("VACUUM ANALYZE " + input);

    Map<String, Work> works = new LinkedHashMap<>();
    works.put("Kafka, read", (side, fresh) -> given(side.readKafka(input)));
    works.put(
        "Kafka, write",
        (side, fresh) -> {
          side.writeKafka(fresh, READ_ROWS);
          return () -> checker.readKafka(fresh);
        });
    works.put("JDBC, scan", (side, fresh) -> given(side.scan(input)));
    works.put(
        "JDBC, lookup", (side, fresh) -> given(side.lookUp(input, WRITTEN_ROWS, LOOKUP_KEYS)));
    for (boolean upserts : List.of(false, true)) {
      works.put(
          upserts ? "JDBC, upsert" : "JDBC, append",
          (side, fresh) -> {
            side.writeTable(fresh, WRITTEN_ROWS, upserts);
            return () -> checker.scan(fresh);
          });
    }

    works.keySet().removeIf(name -> !name.startsWith(wanted));

    List<List<String>> table =
        new ArrayList<>(List.of(List.of("Work", "Typeframe, ms", "Flink SQL, ms", "Speed-up")));
    for (Map.Entry<String, Work> work : works.entrySet()) {
      Times[] times = time(work.getKey(), work.getValue());
      table.add(
          List.of(
              work.getKey(),
              Markdown.spread(times[0]),
              Markdown.spread(times[1]),
              Markdown.ratio(times[1].median() / times[0].median())));
    }
    System.out.print(Markdown.table(table));
  }

  private static Result given(String summary) {
    return () -> summary;
  }

  private Times[] time(String name, Work work) throws Exception {
    Times[] times = {Times.NONE, Times.NONE};
    Set<String> summaries = new HashSet<>();
    for (int round = 0; round <= ROUNDS; round++) {
      for (int side = 0; side < sides.size(); side++) {
        String fresh = freshTarget();
        long start = System.nanoTime();
        Result result = work.run(sides.get(side), fresh);
        double millis = Times.millisSince(start);
        summaries.add(result.summary());
        times[side] = round == 0 ? Times.NONE : times[side].plus(millis);
        System.err.printf(
            "%s, %s: %.0f ms%n", name, sides.get(side).getClass().getSimpleName(), millis);
      }
    }
    if (summaries.size() != 1) {
      throw new IllegalStateException(name + " gave different results: " + summaries);
    }
    return times;
  }

  /** Creates a topic and a table, and returns the name of both. */
  private String freshTarget() throws Exception {
    String name = "sales" + ++targets;
    kafka.createTopic(name, SharedCluster.CORES);
    execute(
        "CREATE TABLE %s (id bigint PRIMARY KEY, customer bigint, note text, amount numeric(12, 2), placed timestamp) WITH (autovacuum_enabled = off)"
            .formatted(name));
    return name;
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
