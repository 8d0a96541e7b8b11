package dev.typeframe.usage.writing;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.usage.writing.Written.duckDb;
import static dev.typeframe.usage.writing.Written.refusal;

import dev.typeframe.Column;
import dev.typeframe.CsvWriteOptions;
import dev.typeframe.DataFrame;
import dev.typeframe.Decimal;
import dev.typeframe.JsonWriteOptions;
import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Sessions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class WriteTextTest {
  @Schema
  record Point(double x, @Nullable Double y) {}

  @Schema
  record Visit(
      @Column(name = "the \"day\"", format = "dd.MM.yy") LocalDate day,
      @Decimal(precision = 9, scale = 3) BigDecimal paid,
      LocalDateTime at,
      @Nullable String note,
      List<Point> path,
      Map<Integer, Boolean> seen,
      Map<Point, Duration> stays) {}

  private static final Visit VISIT =
      new Visit(
          LocalDate.of(2024, 1, 2),
          new BigDecimal("-0.050"),
          LocalDateTime.parse("2024-01-02T03:04"),
          "=é\"\\\n\0😀\uD83D",
          List.of(new Point(1e21, null), new Point(Double.NaN, -0.0)),
          Map.of(7, true),
          Map.of(new Point(1, 2.0), Duration.ofMinutes(90)));

  private final FlinkSession flink = Sessions.local();

  @TempDir Path folder;

  @Test
  void jsonHasOneObjectPerLine() throws IOException {
    flink
        .fromRecords(VisitFrame.SCHEMA, List.of(VISIT, VISIT))
        .writeJson(folder.resolve("a.jsonl"));

    String line =
        """
        {"the \\"day\\"":"02.01.24","paid":-0.050,"at":"2024-01-02T03:04:00",\
        "note":"=é\\"\\\\\\n\\u0000😀\\ud83d","path":[{"x":1.0E21,"y":null},{"x":"NaN","y":-0.0}],\
        "seen":{"7":true},"stays":[{"key":{"x":1.0,"y":2.0},"value":"PT1H30M"}]}
        """;
    assertThat(Files.readString(folder.resolve("a.jsonl"))).isEqualTo(line + line);
    DataFrame broken = flink.fromColumns(Map.of("m", List.of(Map.of("\uD83D", 1))));
    assertThat(Written.badValue(() -> broken.writeJson(folder.resolve("b.json"))))
        .contains("column 'm' as a name in JSON");
  }

  @Test
  void jsonCanBeOneArray() throws IOException {
    JsonWriteOptions array = JsonWriteOptions.defaults().withArray();
    flink.range(2).writeJson(folder.resolve("two.json"), array);
    flink.range(0).writeJson(folder.resolve("none.json"), array);

    assertThat(Files.readString(folder.resolve("two.json")))
        .isEqualTo("[\n{\"id\":0},\n{\"id\":1}\n]\n");
    assertThat(Files.readString(folder.resolve("none.json"))).isEqualTo("[]\n");
  }

  @Test
  void gzipFollowsTheNameOrTheOption() throws IOException, SQLException {
    CsvWriteOptions gzip = CsvWriteOptions.defaults().withGzip();
    flink.range(100_000).writeJson(folder.resolve("one.json.gz"));
    flink.range(100_000).writeCsv(folder.resolve("many"), gzip.withParallelism(1));

    assertThat(Written.files(folder)).containsExactly("one.json.gz", "many/part-*.csv.gz");
    for (String files : List.of("one.json.gz", "many/*.csv.gz")) {
      assertThat(duckDb("SELECT count(*), sum(id) FROM ?", folder.resolve(files)))
          .containsExactly("100000 | 4999950000");
    }
    assertThat(refusal(() -> flink.range(1).writeCsv(folder.resolve("a.csv"), gzip)))
        .contains("ends in .gz");
  }

  @Test
  void csvTakesTheLayoutThatAnotherProgramWants() throws IOException {
    RowType type = RowType.of().with("day", DataType.DATE).with("name", DataType.STRING);
    DataFrame rows = flink.fromRows(type, List.of(Row.of(LocalDate.of(2024, 5, 1), "a,b")));
    CsvWriteOptions options = CsvWriteOptions.defaults().withFormat("day", "dd.MM.yyyy");

    rows.writeCsv(folder.resolve("excel.csv"), options.withSeparator(';').withByteOrderMark());
    rows.writeCsv(folder.resolve("bare.tsv"), CsvWriteOptions.defaults().withoutHeader());

    assertThat(Files.readString(folder.resolve("excel.csv")))
        .isEqualTo("\uFEFFday;name\n01.05.2024;\"a,b\"\n");
    assertThat(Files.readString(folder.resolve("bare.tsv"))).isEqualTo("2024-05-01\t\"a,b\"\n");
    assertThat(refusal(() -> options.withSeparator('.'))).contains("a comma, a semicolon");
    assertThat(refusal(() -> rows.writeCsv(folder.resolve("a"), options.withFormat("dy", "yy"))))
        .contains("'day'");
  }
}
