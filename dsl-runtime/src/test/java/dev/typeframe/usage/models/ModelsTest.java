package dev.typeframe.usage.models;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.lit;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.typeframe.DataFrame;
import dev.typeframe.Llm;
import dev.typeframe.LlmOptions;
import dev.typeframe.ModelProvider;
import dev.typeframe.PrimaryKey;
import dev.typeframe.Schema;
import dev.typeframe.error.DataException;
import dev.typeframe.error.PlanException;
import dev.typeframe.flink.FlinkModels;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.LangChain4j;
import dev.typeframe.typed.Reply;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Sessions;
import dev.typeframe.usage.models.ModelServer.Client;
import dev.typeframe.usage.models.ModelServer.Status;
import dev.typeframe.usage.streaming.Streams;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class ModelsTest {
  private static final LlmOptions QUICK = LlmOptions.defaults().withBackoff(Duration.ofMillis(1));

  enum Mood {
    HAPPY,
    ANGRY
  }

  @Schema
  record Review(@PrimaryKey long id, String text) {}

  @Schema
  record Verdict(Mood mood, int stars, List<String> topics, @Nullable LocalDate visited) {}

  @Schema
  record Rated(long id, Mood mood, int stars) {}

  @Schema
  record Stars(long id, @Nullable Integer stars) {}

  @Schema
  record Embedded(long id, List<Float> vector) {}

  @Schema
  record Note(long id, @Nullable String text) {}

  private static ReviewFrame reviews(FlinkSession flink, String... texts) {
    return flink.fromRecords(
        ReviewFrame.SCHEMA,
        IntStream.range(0, texts.length).mapToObj(i -> new Review(i, texts[i])).toList());
  }

  private static ReviewFrame reviews(String... texts) {
    return reviews(Sessions.local(), texts);
  }

  private static String verdict(String mood, Object stars) {
    return "{\"mood\": \"%s\", \"stars\": %s, \"topics\": [\"food\"]}".formatted(mood, stars);
  }

  private static String refusal(Executable call) {
    return assertThrows(PlanException.class, call).getMessage();
  }

  @ParameterizedTest
  @EnumSource(Client.class)
  void appendsTextInOrderOnEveryRouteAndSkipsNulls(Client client) throws IOException {
    try (ModelServer server = new ModelServer(prompt -> "re: " + prompt)) {
      LlmOptions options =
          QUICK
              .withProvider(server.chat(client).withOption("temperature", "0.5"))
              .withModel("large")
              .withSystemPrompt("Be brief.");
      for (FlinkSession flink : List.of(Sessions.local(), Sessions.table(), Streams.session(2))) {
        DataFrame notes =
            flink
                .fromRecords(
                    NoteFrame.SCHEMA,
                    List.of(new Note(3, "é 'x' 😀"), new Note(1, "a"), new Note(2, null)))
                .sort(n -> n.id)
                .dynamic();

        assertThat(notes.llm(options).predict("text").collect().stream().map(Row::values).toList())
            .containsExactly(
                List.of(1L, "a", "re: a"),
                Arrays.asList(2L, null, null),
                List.of(3L, "é 'x' 😀", "re: é 'x' 😀"))
            .inOrder();
      }
      assertThat(server.requests).hasSize(6);
      JsonNode request = server.requests.get(0);
      assertThat(request.get("model").asText()).isEqualTo("large");
      assertThat(request.get("temperature").asText()).isEqualTo("0.5");
      assertThat(request.at("/messages/0/content").asText()).isEqualTo("Be brief.");
    }
  }

  @ParameterizedTest
  @EnumSource(Client.class)
  void appendsARecordsFields(Client client) throws IOException {
    try (ModelServer server =
        new ModelServer(
            prompt ->
                prompt.contains("Cold")
                    ? "```json\n" + verdict("ANGRY", 1) + "\n```"
                    : verdict("HAPPY", 5))) {
      ReviewFrame reviews = reviews("Lovely", "Cold soup");
      LlmOptions options = QUICK.withProvider(server.chat(client));

      RatedFrame rated =
          reviews
              .llm(options.withSystemPrompt("Rate this restaurant review."))
              .predict(Reply.of(VerdictFrame.SCHEMA), r -> r.text)
              .select((r, v) -> RatedFrame.row().id(r.id).mood(v.mood).stars(v.stars));

      assertThat(rated.collect())
          .containsExactly(new Rated(0, Mood.HAPPY, 5), new Rated(1, Mood.ANGRY, 1));
      JsonNode request = server.requests.get(0);
      assertThat(request.at("/messages/0/content").asText())
          .containsMatch("(?s)^Rate this .*JSON Schema.*\"enum\":\\[\"HAPPY\",\"ANGRY\"]");
      assertThat(request.at("/response_format/json_schema/schema/required").size())
          .isEqualTo(client == Client.LANGCHAIN4J ? 4 : 0);

      server.requests.clear();
      DataType verdict = DataType.row(VerdictFrame.SCHEMA.rowType());
      DataFrame fields = reviews.dynamic().llm(options).predict(verdict, "id", "text");

      assertThat(fields.columns())
          .containsExactly("id", "text", "mood", "stars", "topics", "visited")
          .inOrder();
      assertThat(fields.filter(col("id").eq(1)).collect().get(0).values())
          .containsExactly(1L, "Cold soup", "ANGRY", 1, List.of("food"), null);
      assertThat(server.requests).hasSize(1);
      assertThat(server.requests.get(0).at("/messages/1/content").asText())
          .isEqualTo("{\"id\":1,\"text\":\"Cold soup\"}");
    }
  }

  @ParameterizedTest
  @EnumSource(Client.class)
  void appendsEmbeddings(Client client) throws IOException {
    try (ModelServer server = new ModelServer(prompt -> "")) {
      LlmOptions options = QUICK.withProvider(server.embeddings(client));
      ReviewFrame reviews = reviews("a", "abc");

      assertThat(
              reviews
                  .llm(options)
                  .predict(Reply.embedding(), r -> r.text.concat("!"))
                  .select((r, vector) -> EmbeddedFrame.row().id(r.id).vector(vector))
                  .collect())
          .containsExactly(new Embedded(0, List.of(2f, 0.5f)), new Embedded(1, List.of(4f, 0.5f)));
      assertThat(refusal(() -> reviews.llm(options).predict(r -> r.text)))
          .contains("gives embeddings, not STRING");
      assertThat(
              refusal(
                  () ->
                      reviews
                          .dynamic()
                          .llm(QUICK.withProvider(server.chat(client)))
                          .predict(Llm.EMBEDDING, "text")))
          .contains("is a chat model");
    }
  }

  @ParameterizedTest
  @EnumSource(Client.class)
  void aReplyThatDoesNotFitNamesTheRowOrIsNull(Client client) throws IOException {
    try (ModelServer server = new ModelServer(prompt -> prompt)) {
      LlmOptions options = QUICK.withProvider(server.chat(client));
      ReviewFrame reviews =
          reviews(
              verdict("HAPPY", 4),
              verdict("BORED", 4),
              verdict("HAPPY", 4.5),
              verdict("HAPPY", 3_000_000_000L),
              verdict("HAPPY", null),
              verdict("HAPPY", 4) + verdict("ANGRY", 1),
              "Sorry, I cannot.",
              "[]",
              "{\"mood\": ",
              "```json```",
              " ");

      List<Stars> stars =
          reviews
              .llm(options)
              .predict(Reply.of(VerdictFrame.SCHEMA).orNull(), r -> r.text)
              .select((r, v) -> StarsFrame.row().id(r.id).stars(v.stars))
              .collect();

      assertThat(stars).hasSize(11);
      assertThat(stars.stream().filter(row -> row.stars() != null).toList())
          .containsExactly(new Stars(0, 4));

      server.requests.clear();
      DataFrame strict =
          reviews("{\"output\": 7}", "seven").dynamic().llm(options).predict(DataType.INT, "text");

      assertThat(assertThrows(DataException.class, strict::collect))
          .hasMessageThat()
          .containsMatch(
              "predict \\(at ModelsTest.java:\\d+\\) failed on the row with text = 'seven', id = 1:"
                  + " The reply of the model '\\w+' does not fit. In 'seven'");
      assertThat(server.requests.size()).isAtMost(2);
    }
  }

  @ParameterizedTest
  @EnumSource(Client.class)
  void retriesBusyBrokenAndSilentServers(Client client) throws IOException {
    Map<String, Integer> attempts = new ConcurrentHashMap<>();
    ModelServer.Script failsTwice =
        prompt -> {
          int attempt = attempts.merge(prompt, 1, Integer::sum);
          if (prompt.equals("silent")) {
            new CountDownLatch(attempt == 1 ? 1 : 0).await();
          } else if (attempt <= 2) {
            throw new Status(Integer.parseInt(prompt));
          }
          return "ok";
        };
    try (ModelServer server = new ModelServer(failsTwice)) {
      LlmOptions options = QUICK.withProvider(server.chat(client));
      DataFrame failing = reviews("429", "500", "503").dynamic().llm(options).predict("text");

      assertThat(failing.filter(col("output").eq("ok")).collect()).hasSize(3);
      assertThat(attempts).containsExactly("429", 3, "500", 3, "503", 3);

      LlmOptions impatient = options.withTimeout(Duration.ofMillis(500)).withRetries(50);
      assertThat(reviews("silent").dynamic().llm(impatient).predict("text").collect()).hasSize(1);
      assertThat(attempts.get("silent")).isAtLeast(2);
    }
  }

  @ParameterizedTest
  @EnumSource(Client.class)
  void keysShowNowhere(Client client) throws IOException {
    try (ModelServer server =
        new ModelServer(
            prompt -> {
              throw new Status(Integer.parseInt(prompt));
            })) {
      ModelProvider provider = server.chat(client);
      LlmOptions options = QUICK.withProvider(provider).withRetries(2);
      Map<String, String> endings =
          Map.of(
              "400", "failed on the row .* HTTP status 400: .*No luck with key \\*+",
              "401", "failed on the row .* HTTP status 401; check its key",
              "500", "failed after 3 attempts on the row .* HTTP status 500");
      endings.forEach(
          (status, ending) -> {
            DataFrame frame = reviews(status).dynamic().llm(options).predict("text");
            DataException failure = assertThrows(DataException.class, frame::collect);

            assertThat(failure).hasMessageThat().containsMatch(ending);
            assertThat(Throwables.getStackTraceAsString(failure) + frame.explain() + provider)
                .doesNotContain(ModelServer.KEY);
          });
      assertThat(server.requests).hasSize(5);

      PlanException unknown =
          assertThrows(
              PlanException.class,
              () -> reviews("a").llm(options.withOption("temprature", "1")).predict(r -> r.text));
      assertThat(unknown).hasMessageThat().contains("temprature");
      assertThat(Throwables.getStackTraceAsString(unknown)).doesNotContain(ModelServer.KEY);
    }
  }

  @Test
  void aKeyThatTheClientRefusesDoesNotShow() throws IOException {
    try (ModelServer server = new ModelServer(prompt -> prompt)) {
      String url = server.url();
      ModelProvider provider =
          LangChain4j.chat(
              () ->
                  OpenAiChatModel.builder().baseUrl(url).apiKey("hunter\n").maxRetries(0).build());
      DataFrame frame = reviews("a").dynamic().llm(QUICK.withProvider(provider)).predict("text");

      assertThat(
              Throwables.getStackTraceAsString(assertThrows(DataException.class, frame::collect)))
          .doesNotContain("hunter");
    }
  }

  @Test
  void blockingModelsAreCalledAsManyAtATimeAsAskedFor() throws IOException {
    CountDownLatch full = new CountDownLatch(6);
    AtomicInteger open = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    ModelServer.Script waitsForSix =
        prompt -> {
          most.accumulateAndGet(open.incrementAndGet(), Math::max);
          full.countDown();
          full.await();
          open.decrementAndGet();
          return prompt;
        };
    try (ModelServer server = new ModelServer(waitsForSix)) {
      LlmOptions options = QUICK.withProvider(server.chat(Client.LANGCHAIN4J)).withConcurrency(6);

      assertThat(Sessions.local().range(100_000).llm(options).predict("id").limit(30).collect())
          .hasSize(30);
      assertThat(most.get()).isEqualTo(6);
      assertThat(server.requests).hasSize(30);
    }
  }

  @Test
  void aFlinkProviderGetsTheColumnsAndLosesNoRow() {
    Llm pairs =
        Sessions.local()
            .range(0, 4)
            .withColumn("total", lit(7L))
            .llm(QUICK.withProvider(FlinkModels.of("division")));
    DataType parts =
        DataType.row(RowType.of().with("quotient", DataType.LONG).with("rest", DataType.LONG));
    DataFrame lenient = pairs.predict(parts.orNull(), "total", "id");

    assertThat(lenient.select("quotient", "rest").collect().stream().map(Row::values).toList())
        .containsExactly(
            Arrays.asList(null, null), List.of(7L, 0L), List.of(3L, 1L), List.of(2L, 1L));
    assertThat(lenient.explain()).contains("through ML_PREDICT");
    assertThat(assertThrows(DataException.class, pairs.predict(parts, "total", "id")::collect))
        .hasMessageThat()
        .containsMatch("total = 7, id = 0: .*It has 0 rows");
    assertThat(refusal(() -> pairs.predict("id"))).contains("it takes two numbers");
  }

  @Test
  void sessionsChooseTheNamedProviderThenTheDefaultThenTheOnlyOne() throws IOException {
    try (ModelServer server = new ModelServer(prompt -> "re: " + prompt);
        FlinkSession flink = FlinkSession.local()) {
      DataFrame rows = reviews(flink, "a").dynamic();
      assertThat(refusal(() -> rows.llm().predict("text"))).contains("has no model provider");

      String url = server.url();
      flink.setModelProvider(
          "support",
          LangChain4j.chat(
              () ->
                  OpenAiChatModel.builder()
                      .baseUrl(url)
                      .apiKey(System.getenv("MODEL_API_KEY"))
                      .modelName("small")
                      .maxRetries(0)
                      .build()));
      DataFrame answered = rows.llm().predict("text");
      assertThat(answered.explain()).contains("model 'support'");

      String key = ModelServer.KEY;
      flink.setModelProvider(FlinkModels.openAi(url + "/chat/completions", key).withModel("small"));
      assertThat(flink.listModelProviders()).containsExactly("support", "openai").inOrder();
      assertThat(refusal(() -> rows.llm().predict("text"))).contains("setDefaultModelProvider");
      assertThat(refusal(() -> flink.setDefaultModelProvider("suport"))).contains("support");

      flink.setDefaultModelProvider("openai");
      assertThat(rows.llm().predict("text").explain()).contains("model 'openai'");
      assertThat(rows.llm(QUICK.withProvider("support")).predict("text").explain())
          .contains("model 'support'");
      assertThat(refusal(() -> rows.llm(QUICK.withOption("model", null)).predict("text")))
          .contains("model");
      assertThat(server.requests).isEmpty();
    }
  }

  @Test
  void everyViewCanBeAnInput() throws IOException {
    try (ModelServer server = new ModelServer(prompt -> prompt)) {
      LlmOptions options = QUICK.withProvider(server.chat(Client.LANGCHAIN4J));

      assertThat(
              reviews("a")
                  .llm(options)
                  .predict(r -> r.text.concat("b"))
                  .llm(options)
                  .predict((r, first) -> first.concat("c"))
                  .llm(options)
                  .predict((r, first, second) -> r.text, (r, first, second) -> second.upper())
                  .select((r, first, second, third) -> r.withText(third))
                  .collect())
          .containsExactly(new Review(0, "{\"text\":\"a\",\"input\":\"ABC\"}"));
    }
  }

  @Test
  void mistakesAreRefusedWhenTheStepIsAdded() throws IOException {
    try (ModelServer server = new ModelServer(prompt -> prompt)) {
      LlmOptions options = QUICK.withProvider(server.chat(Client.LANGCHAIN4J));
      DataFrame rows = reviews("a").dynamic();
      Llm llm = rows.llm(options);
      NoteFrame notes = Sessions.local().fromRecords(NoteFrame.SCHEMA, List.of());
      Object client = new Object();

      assertThat(refusal(llm::predict)).contains("at least one input");
      assertThat(refusal(() -> llm.predict("text", "text"))).contains("twice");
      assertThat(refusal(() -> llm.predict("txt"))).contains("text");
      assertThat(refusal(() -> llm.predict(DataType.row(RowType.of()), "text")))
          .contains("without fields");
      assertThat(refusal(() -> llm.predict("text").llm(options).predict("text")))
          .contains("'output', which exists");
      assertThat(refusal(() -> notes.llm(options).predict(n -> n.text))).contains("orNull()");
      assertThat(refusal(() -> rows.llm(options.withOption("top-k", "many")).predict("text")))
          .contains("'top-k'");
      assertThat(refusal(() -> options.withConcurrency(0))).contains("from 1 to");
      assertThat(refusal(() -> options.withTimeout(Duration.ZERO))).contains("timeout");
      assertThat(
              refusal(
                  () ->
                      rows.llm(QUICK.withProvider(FlinkModels.triton(server.url()))).predict("id")))
          .contains("org.apache.flink:flink-model-triton:");
      assertThat(refusal(() -> LangChain4j.chat(() -> (OpenAiChatModel) client)))
          .contains("java.lang.Object");
    }
  }
}
