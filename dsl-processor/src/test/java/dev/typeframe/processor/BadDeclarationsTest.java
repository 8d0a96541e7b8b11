package dev.typeframe.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.typeframe.processor.Sources.source;
import static dev.typeframe.processor.Sources.strictJavac;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.CompilationSubject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

class BadDeclarationsTest {
  /** Each line that is wrong ends in the start of its message. */
  private static final String DECLARATIONS =
      """
      class Bad {
        @Schema static class Plain {} // [SchemaNotARecord] Plain is not a record. Declare it as a record
        @Schema enum Choice { A } // [SchemaNotARecord] Choice is not a record.
        @Schema record Box<T>(T value) {} // [SchemaGeneric] Box has type parameters
        @Schema record Nothing() {} // [SchemaEmpty] Nothing has no components
        @Schema private record Secret(int id) {} // [SchemaPrivate] Secret cannot be reached by generated code, because Secret is private.
        private enum Hidden { A }
        record Unmarked(int id) {}
        @Schema record Types(
            int fine,
            Object any, // [SchemaUnsupportedType] Types.any uses Object, which is no column type. Use a primitive
            Optional<String> maybe, // [SchemaUnsupportedType] Types.maybe uses Optional, which is no column type. Use the type itself, with @Nullable.
            Set<String> set, // [SchemaUnsupportedType] Types.set uses Set, which is no column type. Use a List.
            int[] numbers, // [SchemaUnsupportedType] Types.numbers uses int[], which is no column type. Use a List.
            @SuppressWarnings("rawtypes") List raw, // [SchemaUnsupportedType] Types.raw uses List, which is no column type. Give it type arguments.
            List<? extends Number> some, // [SchemaUnsupportedType] Types.some uses a wildcard
            Map<String, List<Date>> deep, // [SchemaUnsupportedType] Types.deep uses Date, which is no column type. Use an Instant.
            Hidden hidden, // [SchemaPrivate] Types.hidden cannot be reached by generated code, because Hidden is private.
            Unmarked unmarked, // [SchemaNotASchema] Types.unmarked uses the record Unmarked, which has no @Schema.
            @Nullable int count, // [SchemaNullablePrimitive] Types.count is @Nullable, but int cannot be null. Declare it as Integer.
            Map<@Nullable String, Long> keys) {} // [SchemaNullableMapKey] Types.keys has @Nullable keys
        @Schema record Tree(
            List<Tree> children) {} // [SchemaRecursive] Tree.children leads back to Tree
        @Schema record Egg(@Nullable Hen hen) {} // [SchemaRecursive] Egg.hen leads back to Egg
        @Schema record Hen(Map<String, Egg> eggs) {} // [SchemaRecursive] Hen.eggs leads back to Hen
        @Schema record Money(
            BigDecimal bare, // [SchemaDecimalMissing] Money.bare uses BigDecimal without its digits.
            List<BigDecimal> many, // [SchemaDecimalMissing] Money.many
            @Decimal(precision = 39, scale = 2) BigDecimal wide, // [SchemaDecimalRange] Money.wide has precision 39 and scale 2.
            @Decimal(precision = 2, scale = 3) BigDecimal fine, // [SchemaDecimalRange] Money.fine
            @Decimal(precision = 9, scale = 2) double rough) {} // [SchemaDecimalMisplaced] Money.rough
        @Schema record Names(
            long id,
            @Column(name = "id") long other, // [SchemaDuplicateColumn] Names.other has the column name 'id', and so has Names.id.
            @Column(format = "yyyy") int year, // [SchemaFormatMisplaced] Names.year
            @Column(format = "yyyy-bb") LocalDate day, // [SchemaBadFormat] Names.day has the format 'yyyy-bb'
            @PrimaryKey @Nullable String key) {} // [SchemaNullableKey] Names.key
        @Schema record Twice(
            @EventTime Instant first,
            @EventTime Instant second) {} // [SchemaTwoEventTimes] Twice.second is a second event time, after Twice.first.
        @Schema record Wordy(@EventTime String at) {} // [SchemaEventTimeType] Wordy.at is String, but an event-time column must be an Instant
        @Schema record Unsure(@EventTime @Nullable Instant at) {} // [SchemaEventTimeType] Unsure.at is @Nullable Instant
        @Schema record Soon(@EventTime(delay = "soon") Instant at) {} // [SchemaBadDelay] Soon.at has the delay 'soon'.
        @Schema record Idle(@EventTime(idleTimeout = "1") Instant at) {} // [SchemaBadDelay] Idle.at has the idleTimeout '1'.
        @Schema record Early(@EventTime(delay = "-5s") Instant at) {} // [SchemaBadDelay] Early.at
        @Schema record Innocent(Wordy wordy) {}
        @Schema record Order(long id) {}
        interface Other {
          @Schema record Order(long id) {} // [SchemaNameTaken] Order needs the class name OrderFrame, which shop.Bad.Order has taken.
        }
        @Schema record Window(long id) {} // [SchemaNameTaken] Window needs the class name WindowFrame, which another class has taken.
      }
      """;

  @Test
  void reportsEveryProblemOnItsLineInOneCompile() {
    Compilation compilation =
        strictJavac()
            .withOptions("-Xmaxerrs", "1000")
            .compile(
                source("shop.Bad", DECLARATIONS),
                source("shop.WindowFrame", "class WindowFrame {}"));

    List<String> lines = DECLARATIONS.lines().toList();
    List<Long> wrongLines = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).contains(" // ")) {
        wrongLines.add(i + 1L);
      }
    }
    assertWithMessage("%s", compilation.errors())
        .that(compilation.errors().stream().map(error -> error.getLineNumber()).toList())
        .containsExactlyElementsIn(wrongLines);
    for (var error : compilation.errors()) {
      String line = lines.get((int) error.getLineNumber() - 1);
      assertThat(error.getMessage(Locale.ROOT)).startsWith(line.split(" // ", 2)[1]);
    }
  }

  @Test
  void namesTheComponentWhoseTypeOrConstantNeverAppears() {
    JavaFileObject source =
        source(
            "shop.Order",
            """
            @Schema record Order(
                List<Missing> items,
                @Decimal(precision = Digits.ALL, scale = 2) BigDecimal price,
                @Column(name = Names.ID) long id) {}
            """);

    var subject = CompilationSubject.assertThat(strictJavac().compile(source));

    subject.hadErrorContaining("[SchemaUnresolved] Order.items").inFile(source).onLine(2);
    subject.hadErrorContaining("[SchemaUnresolved] Order.price").inFile(source).onLine(3);
    subject.hadErrorContaining("[SchemaUnresolved] Order.id").inFile(source).onLine(4);
  }
}
