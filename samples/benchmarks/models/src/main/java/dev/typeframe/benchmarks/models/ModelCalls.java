package dev.typeframe.benchmarks.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.typeframe.LlmOptions;
import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.LangChain4j;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Asks a chat model 1,000 questions, 50 at a time, through LangChain4j and HTTP. Each takes 50 ms,
 * so no run can take less than a second. The server shares the JVM and its cores.
 */
public final class ModelCalls {
  private static final int CALLS = 1000;
  private static final int CONCURRENCY = 50;
  private static final int MILLIS_PER_CALL = 50;
  private static final int WARM_UPS = 2;
  private static final int ROUNDS = 5;
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final AtomicInteger open = new AtomicInteger();
  private static final AtomicInteger mostOpen = new AtomicInteger();

  private ModelCalls() {}

  @Schema
  record Question(String text) {}

  @Schema
  record Answer(String question, String reply) {}

  /** Fails if an answer is wrong, or the server ever had more calls than were allowed. */
  public static void main(String[] args) throws IOException {
    // Otherwise the JDK's server holds each body back until its headers are acknowledged.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    ExecutorService threads = Executors.newCachedThreadPool();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), CALLS);
    server.setExecutor(threads);
    server.createContext("/", ModelCalls::echo);
    server.start();
    String url = "http://127.0.0.1:" + server.getAddress().getPort();
    try (FlinkSession flink = FlinkSession.local()) {
      flink.setModelProvider(
          LangChain4j.chat(
              () ->
                  OpenAiChatModel.builder().baseUrl(url).modelName("echo").maxRetries(0).build()));
      double[] seconds = new double[WARM_UPS + ROUNDS];
      for (int run = 0; run < seconds.length; run++) {
        seconds[run] = time(flink);
        System.out.printf(
            Locale.ROOT, "%s: %.2f s%n", run < WARM_UPS ? "warm-up" : "round", seconds[run]);
      }
      double[] timed = Arrays.stream(seconds).skip(WARM_UPS).sorted().toArray();
      System.out.printf(
          Locale.ROOT,
          "%d calls of %d ms, at most %d at a time: median %.2f s (%.2f to %.2f)%n",
          CALLS,
          MILLIS_PER_CALL,
          mostOpen.get(),
          timed[ROUNDS / 2],
          timed[0],
          timed[ROUNDS - 1]);
    } finally {
      server.stop(0);
      threads.shutdown();
    }
  }

  /** Returns the seconds from building the plan to holding all answers. */
  private static double time(FlinkSession flink) {
    List<Question> questions =
        IntStream.range(0, CALLS).mapToObj(i -> new Question("Question " + i)).toList();
    long start = System.nanoTime();
    List<Answer> answers =
        flink
            .fromRecords(QuestionFrame.SCHEMA, questions)
            .llm(LlmOptions.defaults().withConcurrency(CONCURRENCY))
            .predict(q -> q.text)
            .select((q, reply) -> AnswerFrame.row().question(q.text).reply(reply))
            .collect();
    double seconds = (System.nanoTime() - start) / 1e9;
    List<Answer> expected = questions.stream().map(q -> new Answer(q.text(), q.text())).toList();
    if (!answers.equals(expected) || mostOpen.get() > CONCURRENCY) {
      throw new IllegalStateException("Wrong answers, or " + mostOpen + " calls at a time.");
    }
    return seconds;
  }

  private static void echo(HttpExchange exchange) throws IOException {
    try (exchange) {
      mostOpen.accumulateAndGet(open.incrementAndGet(), Math::max);
      String question = JSON.readTree(exchange.getRequestBody()).at("/messages/0/content").asText();
      Thread.sleep(MILLIS_PER_CALL);
      open.decrementAndGet();
      Map<String, String> message = Map.of("role", "assistant", "content", question);
      byte[] body =
          JSON.writeValueAsString(Map.of("choices", List.of(Map.of("message", message))))
              .getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
