package dev.typeframe.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.typeframe.processor.Sources.source;
import static dev.typeframe.processor.Sources.strictJavac;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.google.testing.compile.Compilation;
import com.google.testing.compile.CompilationSubject;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.JavaFileObject;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratedSourceTest {
  private static final String PARCEL =
      """
      /**
       * Something on its way.
       *
       * @param id The number on the label.
       * @param note What the sender wrote,
       *     if anything.
       * @since 2
       */
      @Schema
      public record Parcel(
          @PrimaryKey int id,
          @Nullable String note,
          @Column(name = "sent at", format = "yyyy-MM-dd HH:mm")
              @EventTime(delay = "2min", late = Late.DROP) Instant sentAt) {}
      """;

  private static final String EVERY_TYPE =
      """
      public interface Every {
        enum Colour { RED }
        @Schema record Inner(@Nullable String text, int number) {}
        @Schema record Plain(
            boolean a, byte b, short c, int d, long e, float f, double g, char h, String i, byte[] j,
            @Decimal(precision = 9, scale = 2) BigDecimal k, @EventTime Instant l, LocalDate m,
            LocalTime n, LocalDateTime o, Duration p, UUID q, Colour r, Inner s, List<Inner> t,
            Map<Colour, List<@Nullable Short>> u, List<Map<String, @Nullable Inner>> v) {}
        @Schema record Boxed(
            @Nullable Boolean a, @Nullable Byte b, @Nullable Short c, @Nullable Integer d,
            @Nullable Long e, @Nullable Float f, @Nullable Double g, @Nullable Character h,
            byte @Nullable [] j, @Decimal(precision = 9, scale = 2) @Nullable BigDecimal k,
            @Nullable Colour r, @Nullable Inner s, @Nullable List<byte[]> t,
            @Nullable Map<Long, Inner> u) {}
        static BoxedFrame use(BoxedFrame rows) {
          return rows.explodeNonEmpty(r -> r.u)
              .filter((r, entry) -> entry.value.number.gt(r.s.number.orElse(0)))
              .select((r, entry) -> r.withS(entry.value).withE(entry.key).withoutA());
        }
      }
      """;

  @Test
  void matchesTheGoldenSources() throws IOException {
    Compilation compilation = strictJavac().compile(source("post.Parcel", PARCEL));

    CompilationSubject.assertThat(compilation).succeededWithoutWarnings();
    Map<String, String> generated = sources(compilation);
    assertThat(generated.keySet())
        .containsExactly("ParcelFrame.java", "ParcelColumns.java", "ParcelFrameSchema.java");
    for (var file : generated.entrySet()) {
      assertThat(file.getValue())
          .isEqualTo(Resources.toString(Resources.getResource("golden/" + file.getKey()), UTF_8));
    }
  }

  @Test
  void everyTypeCompilesWithoutWarningsAndTheSameEachTime() throws IOException {
    Compilation first = strictJavac().compile(source("all.Every", EVERY_TYPE));
    Compilation second =
        strictJavac().compile(source("post.Parcel", PARCEL), source("all.Every", EVERY_TYPE));

    CompilationSubject.assertThat(first).succeededWithoutWarnings();
    assertThat(sources(first)).hasSize(9);
    assertThat(sources(second)).containsAtLeastEntriesIn(sources(first));
  }

  @Test
  void eclipseGeneratesTheSameAndCompilesIt(@TempDir Path folder) throws IOException {
    Path generated = Files.createDirectory(folder.resolve("generated"));
    Path every =
        Files.writeString(folder.resolve("Every.java"), Sources.text("all.Every", EVERY_TYPE));
    Path parcel =
        Files.writeString(folder.resolve("Parcel.java"), Sources.text("post.Parcel", PARCEL));
    StringWriter messages = new StringWriter();
    PrintWriter out = new PrintWriter(messages);
    String[] arguments = {
      "-17",
      "-nowarn",
      "-cp",
      System.getProperty("java.class.path"),
      "-processor",
      SchemaProcessor.class.getName(),
      "-s",
      generated.toString(),
      "-d",
      folder.resolve("classes").toString(),
      every.toString(),
      parcel.toString()
    };

    boolean compiled = BatchCompiler.compile(arguments, out, out, null);

    assertWithMessage("%s", messages).that(compiled).isTrue();
    Compilation javac =
        strictJavac().compile(source("post.Parcel", PARCEL), source("all.Every", EVERY_TYPE));
    for (var file : sources(javac).entrySet()) {
      String directory = file.getKey().startsWith("Parcel") ? "post" : "all";
      assertThat(Files.readString(generated.resolve(directory).resolve(file.getKey())))
          .isEqualTo(file.getValue());
    }
  }

  private static Map<String, String> sources(Compilation compilation) throws IOException {
    Map<String, String> sources = new TreeMap<>();
    for (JavaFileObject file : compilation.generatedSourceFiles()) {
      sources.put(
          Path.of(file.getName()).getFileName().toString(), file.getCharContent(false).toString());
    }
    return sources;
  }
}
