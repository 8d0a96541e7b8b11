package dev.typeframe.benchmarks.contest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typeframe.benchmarks.worker.Reply;
import dev.typeframe.benchmarks.worker.Request;
import dev.typeframe.benchmarks.worker.Worker;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The harness's end of a worker JVM. */
final class WorkerProcess {
  /** One tick of the clock that Linux counts processor time with. */
  private static final int RESTING_MILLIS = 10;

  private final Process process;
  private final Writer requests;
  private final BufferedReader output;
  private final int timeoutSeconds;
  private Duration cpuTime = Duration.ZERO;

  WorkerProcess(EngineKind engine, Options options) throws IOException {
    Path target = Options.HOME.resolve(engine.module).resolve("target");
    String dependencies = Files.readString(target.resolve("classpath.txt")).strip();
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-Xmx" + options.heap);
    command.addAll(engine.jvmFlags());
    command.addAll(options.jvmFlags);
    command.add("-cp");
    command.add(target.resolve("classes") + File.pathSeparator + dependencies);
    command.add(Worker.class.getName());
    command.add(engine.className);
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    requests = process.outputWriter(UTF_8);
    output = process.inputReader(UTF_8);
    timeoutSeconds = options.timeoutSeconds;
  }

  Reply ask(Request request) throws QueryFailure {
    CompletableFuture<Void> watchdog =
        CompletableFuture.runAsync(
            process::destroyForcibly,
            CompletableFuture.delayedExecutor(timeoutSeconds, TimeUnit.SECONDS));
    try {
      requests.write(request.toLine() + "\n");
      requests.flush();
      return readReply();
    } catch (IOException e) {
      throw new QueryFailure("the worker died, or ran for over " + timeoutSeconds + " s");
    } finally {
      watchdog.cancel(false);
    }
  }

  private Reply readReply() throws IOException, QueryFailure {
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.equals(Reply.MARK + Reply.FAILED)) {
        throw new QueryFailure("it threw the exception above");
      } else if (line.startsWith(Reply.MARK)) {
        return Reply.parse(line.substring(Reply.MARK.length()));
      }
      System.out.println(line);
    }
    throw new IOException("The worker's output ended.");
  }

  /** Whether the worker has used next to no processor time since this was last asked. */
  boolean hasRested() {
    Duration before = cpuTime;
    cpuTime = process.info().totalCpuDuration().orElse(before);
    return cpuTime.minus(before).toMillis() <= RESTING_MILLIS;
  }

  /** Lets the worker end by itself if it will, so that a flight recording gets written. */
  void stop() throws IOException, InterruptedException {
    if (process.isAlive()) {
      requests.close();
    }
    if (!process.waitFor(30, TimeUnit.SECONDS)) {
      process.destroyForcibly().waitFor();
    }
  }
}
