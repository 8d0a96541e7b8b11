package dev.typeframe.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.typeframe.processor.Sources.source;
import static dev.typeframe.processor.Sources.strictJavac;

import com.google.common.truth.Truth;
import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is known to break annotation processors. */
class PitfallsTest {
  @Test
  void findsNullableWhereverAnAnnotationLands() {
    Compilation compilation =
        strictJavac()
            .compile(
                source(
                    "shop.Order",
                    """
                    import java.lang.annotation.*;
                    interface OnField { @Target(ElementType.FIELD) @interface Nullable {} }
                    interface OnMethod { @Target(ElementType.METHOD) @interface Nullable {} }
                    interface OnPart { @Target(ElementType.RECORD_COMPONENT) @interface Nullable {} }
                    @Schema record Order(
                        @Nullable String typeUse, @OnField.Nullable String field,
                        @OnMethod.Nullable String accessor, @OnPart.Nullable String component,
                        java.lang.@Nullable String qualified, byte @Nullable [] array,
                        @Nullable byte[] loosely, List<@Nullable String> elements, String plain) {}
                    """));

    assertThat(compilation).succeededWithoutWarnings();
    var schema =
        assertThat(compilation).generatedSourceFile("shop.OrderFrameSchema").contentsAsUtf8String();
    for (String name : List.of("typeUse", "field", "accessor", "component", "qualified")) {
      schema.contains("\"" + name + "\", ValueCodec.of(DataType.STRING).orNull())");
    }
    schema.contains("\"array\", ValueCodec.of(DataType.BYTES).orNull())");
    schema.contains("\"loosely\", ValueCodec.of(DataType.BYTES).orNull())");
    schema.contains("\"elements\", ValueCodec.list(ValueCodec.of(DataType.STRING).orNull()))");
    schema.contains("\"plain\", ValueCodec.of(DataType.STRING))");
  }

  @Test
  void keepsTheNullnessOfANestedRecordThatIsAlreadyCompiled(@TempDir Path classes)
      throws IOException {
    Compilation library =
        strictJavac()
            .compile(
                source(
                    "geo.Address",
                    "@Schema public record Address(@Nullable String city, int zip) {}"));
    for (JavaFileObject file : library.generatedFiles()) {
      if (file.getKind() == JavaFileObject.Kind.CLASS) {
        Path target = classes.resolve(file.toUri().getPath().replace("/CLASS_OUTPUT/", ""));
        Files.createDirectories(target.getParent());
        Files.copy(file.openInputStream(), target);
      }
    }
    List<File> classPath = new ArrayList<>(List.of(classes.toFile()));
    Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getProperty("java.class.path"))
        .forEach(entry -> classPath.add(new File(entry)));

    Compilation compilation =
        strictJavac()
            .withClasspath(classPath)
            .compile(
                source(
                    "shop.Order",
                    """
                    @Schema record Order(geo.Address address) {
                      static OrderFrame local(OrderFrame orders) {
                        return orders.filter(o -> o.address.city.orElse("?").eq("Oslo"));
                      }
                    }
                    """));

    assertThat(compilation).succeededWithoutWarnings();
  }

  @Test
  void waitsForATypeThatAnotherProcessorWrites() {
    Compilation compilation =
        strictJavac()
            .withProcessors(new ColourWriter(), new SchemaProcessor())
            .compile(
                source(
                    "shop.Paint",
                    """
                    @Schema record Paint(
                        @Column(name = "tint") @Nullable Colour colour, List<Colour> mix,
                        @Decimal(precision = Colour.DIGITS, scale = 1) BigDecimal litres) {}
                    @Schema record Tin(Paint paint) {}
                    """));

    assertThat(compilation).succeededWithoutWarnings();
    var schema =
        assertThat(compilation).generatedSourceFile("shop.PaintFrameSchema").contentsAsUtf8String();
    schema.contains("ValueCodec.enumeration(Colour.values()).orNull()).named(\"tint\")");
    schema.contains("DataType.decimal(7, 1)");
  }

  @Test
  void aRecordAndItsNeighboursMayUseWhatIsGeneratedFromIt() {
    Compilation compilation =
        strictJavac()
            .compile(
                source(
                    "shop.Order",
                    """
                    @Schema public record Order(long id) {
                      static OrderFrame first(OrderFrame orders) { return orders.limit(1); }
                    }
                    """),
                source(
                    "app.Main",
                    """
                    import static shop.OrderFrame.SCHEMA;
                    import static shop.OrderFrame.row;
                    class Main { Object schema = SCHEMA; Object row = row().id(1); }
                    """));

    assertThat(compilation).succeededWithoutWarnings();
  }

  @Test
  void anyNamesWork() {
    Compilation compilation =
        strictJavac()
            .compile(
                source(
                    "shop.Names",
                    """
                    /** Costs $L and 100%. \\u005c\\u005cuser @param $ not a tag
                     * @param $ $T dollars */
                    @Schema record Names(
                        int limit, int count, int filter, int schema, int SCHEMA, int SCHEMA_, int row,
                        int $, int $L, int a$b, int aB, int Ab, int ab, int value, int record, int reader,
                        int columns, int relation, int term, int equals, int java, int dev, int shop,
                        int S, int T, int größe, int OrNull, int NamesFrame, int NamesColumns, int IntExpr,
                        @Column(name = "say \\"$S\\"\\n\\\\u0041 */") int quoted,
                        Time Time, S s, T t, Frame frame, Character character, LimitStep step, A$B a) {}
                    enum Time { NOW }
                    enum LimitStep { ONE }
                    @Schema record S(int id) {}
                    @Schema record T(@EventTime Instant at, Time time) {}
                    @Schema record Frame(int id) {}
                    @Schema record Joined(Joined.Component component) { enum Component { X } }
                    @Schema record Character(char letter) {}
                    @Schema record Override(int id) {}
                    @Schema record A$B(int id) {}
                    @Deprecated(forRemoval = true) @Schema record Old(int id) {}
                    @Schema record Overloaded(char c, Integer n) {
                      Overloaded(java.lang.Character c, int n) { this(c.charValue(), (Integer) n); }
                    }
                    class Use {
                      static NamesFrame of(NamesFrame n) {
                        return n.filter(n.limit.gt(n.count)).filter(n.SCHEMA__.gt(n.$)).limit(1)
                            .filter(r -> r.SCHEMA_.eq(r.a$b.plus(r.s.id)));
                      }
                    }
                    """),
                source("Loose", "@Schema record Loose(long id, T t) {} enum T { X }"));

    assertThat(compilation).succeededWithoutWarnings();
  }

  @Test
  void claimsItsAnnotationsAndTheLatestJava() {
    Compilation compilation =
        Compiler.javac()
            .withProcessors(new SchemaProcessor())
            .withOptions("-Xlint:all", "-Werror")
            .compile(source("shop.Order", "@Schema record Order(@PrimaryKey long id) {}"));

    assertThat(compilation).succeededWithoutWarnings();
    Truth.assertThat(new SchemaProcessor().getSupportedSourceVersion())
        .isEqualTo(SourceVersion.latestSupported());
  }

  private static final class ColourWriter extends AbstractProcessor {
    private boolean written;

    @Override
    public Set<String> getSupportedAnnotationTypes() {
      return Set.of("*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!written) {
        written = true;
        try (Writer out = processingEnv.getFiler().createSourceFile("shop.Colour").openWriter()) {
          out.write("package shop; enum Colour { RED; static final int DIGITS = 7; }");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }
}
