package dev.typeframe.benchmarks.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typeframe.benchmarks.data.SmallTables;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A worker's main class. It waits on its input between requests, and ends when that closes. */
public final class Worker {
  private final Engine engine;
  private long constant = SmallTables.FIRST_THRESHOLD;

  private Worker(Engine engine) {
    this.engine = engine;
  }

  /** Takes the name of the engine's class. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (Engine engine =
        Class.forName(args[0]).asSubclass(Engine.class).getConstructor().newInstance()) {
      Worker worker = new Worker(engine);
      requests.lines().forEach(line -> System.out.println(Reply.MARK + worker.answer(line)));
    }
    System.exit(0);
  }

  private String answer(String line) {
    try {
      return run(Request.parse(line)).toLine();
    } catch (Exception e) {
      e.printStackTrace(System.err);
      return Reply.FAILED;
    }
  }

  private Reply run(Request request) throws Exception {
    Query query = engine.prepare(request.data(), request.query(), request.switches());
    if (request.explain()) {
      Files.writeString(request.output(), query.explain(constant));
      return new Reply(0, constant, peakMegabytes(), "");
    }
    List<Double> millis = new ArrayList<>();
    List<?> rows;
    long deadline = System.nanoTime() + request.repeat().toNanos();
    do {
      long start = System.nanoTime();
      rows = query.collect(++constant);
      millis.add(query.millis(Times.millisSince(start)));
    } while (System.nanoTime() < deadline);
    Answers.write(query, rows, request.output());
    return new Reply(new Times(millis).median(), constant, peakMegabytes(), query.remark());
  }

  /** Resident memory, unlike the heap's size, counts Flink's managed memory and all of DuckDB. */
  private static long peakMegabytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
        .sum();
  }
}
