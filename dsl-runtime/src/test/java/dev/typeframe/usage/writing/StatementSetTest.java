package dev.typeframe.usage.writing;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.usage.writing.Written.files;
import static dev.typeframe.usage.writing.Written.refusal;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.CsvWriteOptions;
import dev.typeframe.DataFrame;
import dev.typeframe.Destination;
import dev.typeframe.Job;
import dev.typeframe.ParquetWriteOptions;
import dev.typeframe.Udf;
import dev.typeframe.ValueType;
import dev.typeframe.error.DataException;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.SessionOptions;
import dev.typeframe.flink.StatementSet;
import dev.typeframe.flink.format.CsvOptions;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Sessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class StatementSetTest {
  private static final AtomicLong CALLS = new AtomicLong();

  private final FlinkSession flink = Sessions.local();

  @TempDir Path folder;

  @Test
  void writesShareTheirStepsOnEachRouteAndInEachMode() throws IOException {
    try (FlinkSession streaming =
        FlinkSession.local(SessionOptions.defaults().withStreamingMode())) {
      for (FlinkSession session : List.of(flink, Sessions.table(), streaming)) {
        Path out = Files.createTempDirectory(folder, "out");
        DataFrame counts =
            session.range(1000).groupBy(col("id").mod(3).as("k")).agg(count().as("n"));
        StatementSet writes =
            session
                .statementSet()
                .add(counts.sort(col("k").desc()), Destination.csv(out.resolve("sorted.csv")))
                .add(counts, Destination.parquet(out.resolve("all")))
                .add(counts.filter(col("n").gt(1000)), Destination.json(out.resolve("none.json")));

        String plan = writes.explain();
        assertThat(plan.substring(0, plan.indexOf("\nRuns")).split("Aggregate", -1)).hasLength(2);
        assertThat(plan).contains("Output 2 goes to Parquet " + out.resolve("all"));
        assertThat(files(out)).isEmpty();
        writes.execute();

        assertThat(Files.readString(out.resolve("sorted.csv")))
            .isEqualTo("k,n\n2,333\n1,333\n0,334\n");
        assertThat(flink.readParquet(counts.schema(), out.resolve("all")).collect())
            .containsExactly(Row.of(0L, 334L), Row.of(1L, 333L), Row.of(2L, 333L));
        assertThat(Files.readString(out.resolve("none.json"))).isEmpty();
        assertThat(refusal(writes::execute)).contains("nothing to write");
      }
    }
  }

  @Test
  void aSharedFunctionIsCalledOncePerRow() throws IOException {
    var counted = Udf.scalar(ValueType.LONG, ValueType.LONG, id -> CALLS.incrementAndGet());
    DataFrame numbered = flink.range(100).withColumn("call", counted.call(col("id")));

    flink
        .statementSet()
        .add(numbered.select(col("call")), Destination.csv(folder.resolve("all.csv")))
        .add(
            numbered.agg(col("call").max().as("last")),
            Destination.json(folder.resolve("last.json")))
        .execute();

    assertThat(CALLS.get()).isEqualTo(100);
    assertThat(Files.readAllLines(folder.resolve("all.csv"))).hasSize(101);
    assertThat(Files.readString(folder.resolve("last.json"))).isEqualTo("{\"last\":100}\n");
  }

  @Test
  void aLocalSessionTakesCheckpointsForFilesOfAWatchedFolder() throws IOException {
    Path in = Files.createDirectory(folder.resolve("in"));
    Files.writeString(in.resolve("a.csv"), "id\n1\n2\n");
    RowType type = flink.range(0).schema();
    DataFrame watched =
        flink.readCsv(type, in, CsvOptions.defaults().withWatch(Duration.ofMillis(50)));
    Path out = folder.resolve("out");

    Job job =
        flink
            .statementSet()
            .add(
                watched, Destination.parquet(out, ParquetWriteOptions.defaults().withSuccessFile()))
            .execute();
    while (Files.notExists(out.resolve("_SUCCESS"))) {
      assertThat(job.await(Duration.ofMillis(50))).isFalse();
    }
    job.cancel();

    assertThat(flink.readParquet(type, out).collect()).containsExactly(Row.of(1L), Row.of(2L));
  }

  @Test
  void noFileAppearsUnlessEveryWriteSucceeds() throws IOException {
    DataFrame numbers = flink.range(100_000);
    StatementSet writes =
        flink
            .statementSet()
            .add(numbers, Destination.csv(folder.resolve("fine.csv")))
            .add(
                numbers.select(col("id").dividedBy(col("id").minus(99_999))),
                Destination.csv(folder.resolve("failing")));

    assertThrows(DataException.class, writes::execute);
    assertThat(folder.toFile().list()).isEmpty();
  }

  @Test
  void mistakesNameTheCallThatStagedThem() throws IOException {
    Destination parts = Destination.csv(folder, CsvWriteOptions.defaults().withOverwrite());
    StatementSet writes = flink.statementSet().add(flink.range(1), parts);

    assertThat(refusal(() -> writes.add(Sessions.cluster().range(1), parts)))
        .contains("another session");
    writes.add(flink.range(2), Destination.json(folder.resolve("inner")));
    assertThat(refusal(writes::execute))
        .containsMatch(
            "^add \\(at StatementSetTest.java.*inner, and add \\(at StatementSetTest.*a path of its own");
    assertThat(files(folder)).isEmpty();
  }
}
