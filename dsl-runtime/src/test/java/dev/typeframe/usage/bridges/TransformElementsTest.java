package dev.typeframe.usage.bridges;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.usage.bridges.Programs.basket;
import static dev.typeframe.usage.bridges.Programs.environment;
import static dev.typeframe.usage.bridges.Programs.refusal;
import static dev.typeframe.usage.bridges.Programs.rest;
import static dev.typeframe.usage.bridges.Programs.run;
import static dev.typeframe.usage.bridges.Programs.sale;
import static dev.typeframe.usage.bridges.Programs.sales;
import static dev.typeframe.usage.bridges.Programs.streaming;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.Batch;
import dev.typeframe.DataFrame;
import dev.typeframe.flink.DataFrameTransform;
import dev.typeframe.flink.RecordTypes;
import dev.typeframe.flink.TransformInput;
import dev.typeframe.flink.TransformOutput;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.RowType;
import dev.typeframe.usage.Sessions;
import dev.typeframe.usage.bridges.Programs.Basket;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The kinds of element that transforms take and give, their proxies, and grouping keys. */
@Timeout(120)
class TransformElementsTest {
  private static final RowType TRIPS =
      RowType.of(new Field("zone", DataType.STRING), new Field("passengers", DataType.INT));

  private static DataStream<Row> trips(StreamExecutionEnvironment env) {
    return env.fromData(
        List.of(Row.of("east", 1), Row.of("west", 2), Row.of("east", 3)),
        Types.ROW_NAMED(new String[] {"zone", "passengers"}, Types.STRING, Types.INT));
  }

  private static DataFrame perZone(DataFrame trips) {
    return trips.groupBy("zone").agg(col("passengers").sum().as("passengers"));
  }

  /** Nothing is serialized before the transform, so Kryo is allowed but never used. */
  private static <T> DataStream<T> untyped(Class<T> elements, Maker<T> maker) {
    StreamExecutionEnvironment env = environment(RuntimeExecutionMode.BATCH).setParallelism(1);
    env.configure(
        new Configuration()
            .set(PipelineOptions.GENERIC_TYPES, true)
            .set(PipelineOptions.OBJECT_REUSE, true));
    return env.fromSequence(0, 1).map(maker::make, Types.GENERIC(elements));
  }

  private interface Maker<T> extends Serializable {
    T make(long number);
  }

  private static String failure(DataStream<?> stream) {
    Exception failure =
        assertThrows(
            Exception.class,
            () -> stream.getExecutionEnvironment().executeAsync().getJobExecutionResult().get());
    return ExceptionUtils.stringifyException(failure);
  }

  @ParameterizedTest
  @EnumSource(names = {"BATCH", "STREAMING"})
  void aGroupedSumGivesFinalRowsWithOrWithoutKeys(RuntimeExecutionMode mode) throws Exception {
    DataStream<Row> trips = trips(environment(mode));

    var sums =
        DataFrameTransform.of(df -> df.groupBy("zone").agg(col("passengers").sum().as("total")));
    DataStream<Row> withZones = sums.apply(trips);
    DataStream<Row> totalsOnly = sums.withoutKeys().apply(trips);

    var totals = totalsOnly.collectAsync();
    assertThat(run(withZones)).containsExactly(named("east", 4L), named("west", 2L));
    assertThat(rest(totals).stream().map(Row::toString)).containsExactly("+I[4]", "+I[2]");
  }

  private static Row named(String zone, long total) {
    Row row = Row.withNames();
    row.setField("zone", zone);
    row.setField("total", total);
    return row;
  }

  @Test
  void keysAreFollowedThroughLaterSteps() throws Exception {
    var transform =
        DataFrameTransform.of(
            df ->
                df.groupBy(col("zone"), col("passengers").gt(1).as("shared"))
                    .agg(count().as("trips"))
                    .renameColumns(Map.of("zone", "area"))
                    .withColumn("loud", col("area").upper())
                    .distinct()
                    .sort("loud"));

    assertThat(
            run(transform.withoutKeys().apply(trips(environment(RuntimeExecutionMode.BATCH))))
                .stream()
                .map(Row::toString))
        .containsExactly("+I[1, EAST]", "+I[1, EAST]", "+I[1, WEST]")
        .inOrder();
  }

  @Test
  void keysThatCannotBeGivenOrLeftOutAreRefused() {
    DataStream<Row> trips = trips(streaming());
    var unnamed = DataFrameTransform.of(df -> df.groupBy(col("zone").upper()).agg(count()));
    var clashing = DataFrameTransform.of(df -> df.groupBy("zone").agg(count().as("zone")));
    var twice = DataFrameTransform.of(df -> df.groupBy("zone", "zone").agg(count()));
    var onlyKeys = DataFrameTransform.of(df -> perZone(df).select("zone")).withoutKeys();
    var records = DataFrameTransform.of(SaleFrame.SCHEMA, Programs::totals).withoutKeys();

    assertThat(refusal(() -> unnamed.apply(trips)))
        .matches("The grouping key .*zone.* has no name.*");
    assertThat(unnamed.withoutKeys().apply(trips).getType().getArity()).isEqualTo(1);
    assertThat(refusal(() -> clashing.apply(trips))).contains("'zone'");
    assertThat(refusal(() -> twice.apply(trips))).contains("'zone'");
    assertThat(refusal(() -> onlyKeys.apply(trips))).contains("would leave no column");
    assertThat(refusal(() -> records.apply(sales(streaming(), sale("north", 1, 1)))))
        .contains("cannot take components out of Total");
  }

  @Test
  void bareValuesGoInAndOut() throws Exception {
    DataStream<String> words = streaming().fromData("to", "be", "or", "not");

    DataStream<Integer> lengths =
        DataFrameTransform.of(
                TransformInput.<String>values("word"),
                df -> TransformOutput.values(df.select(col("word").length()), Types.INT))
            .apply(words);

    assertThat(lengths.getType()).isEqualTo(Types.INT);
    assertThat(run(lengths)).containsExactly(2, 2, 2, 3);
  }

  @Test
  void valuesNeedOneColumnOfTheirTypeAndNoNulls() {
    assertThat(refusal(() -> values(df -> df, Types.INT))).contains("has [zone, passengers]");
    assertThat(refusal(() -> values(df -> df.select("zone"), Types.INT)))
        .contains("which a stream of Integer cannot hold");
    assertThat(
            failure(values(df -> df.select(col("zone").tryCast(DataType.INT).as("n")), Types.INT)))
        .contains("Column 'n' is null, which cannot be a stream's element");
  }

  private static <V> DataStream<V> values(UnaryOperator<DataFrame> steps, TypeInformation<V> type) {
    return DataFrameTransform.of(
            TransformInput.rows(), df -> TransformOutput.values(steps.apply(df), type))
        .apply(trips(streaming()));
  }

  @Test
  void aProxyIsDemandedWhereTheStreamsTypeSaysTooLittle() {
    DataStream<Row> rows = untyped(Row.class, n -> Row.of("east", 1));
    DataStream<Batch> batches = untyped(Batch.class, n -> batch(0, 1));
    DataStream<BigDecimal> prices = streaming().fromData(BigDecimal.ONE);

    assertThat(refusal(() -> DataFrameTransform.of(df -> df).apply(rows)))
        .matches("apply \\(at TransformElementsTest.*needs a proxy.*the rows.*empty batch.*");
    assertThat(refusal(() -> rowsOf(TransformInput.batches(), batches))).contains("needs a proxy");
    assertThat(refusal(() -> rowsOf(TransformInput.values("price"), prices)))
        .contains("needs a proxy");
    RowType misspelt = RowType.of(new Field("zones", DataType.STRING));
    assertThat(refusal(() -> rowsOf(TransformInput.rows(misspelt), trips(streaming()))))
        .contains("No column 'zones'; did you mean 'zone'?");
  }

  private static <T> DataStream<String> rowsOf(
      TransformInput<DataStream<T>, DataFrame> input, DataStream<T> stream) {
    return DataFrameTransform.of(input, df -> TransformOutput.rows(df))
        .apply(stream)
        .map(Row::toString);
  }

  @Test
  void aProxyDescribesRowsAndValues() throws Exception {
    DataStream<Row> untypedRows =
        untyped(
            Row.class,
            n -> {
              Row row = Row.withNames();
              row.setField("passengers", 2);
              row.setField("zone", "west");
              return n == 0 ? Row.of("east", 1) : row;
            });

    RowType proxy =
        RowType.of(new Field("zone", DataType.STRING), new Field("passengers", DataType.INT));
    DataStream<Row> shared =
        DataFrameTransform.of(
                TransformInput.rows(proxy),
                df -> TransformOutput.rows(df.filter(col("passengers").gt(1))))
            .apply(untypedRows);

    assertThat(run(shared.map(Row::toString))).containsExactly("+I[west, 2]");
    StreamExecutionEnvironment env = streaming();
    Batch empty = Sessions.local().fromRows(TRIPS, List.of()).select("passengers").toBatch();
    var narrowed = rowsOf(TransformInput.rows(empty), trips(env)).collectAsync();
    var numbered =
        rowsOf(TransformInput.rows(TRIPS), env.fromData(Row.of("east", 1))).collectAsync();
    assertThat(
            run(
                rowsOf(
                    TransformInput.values("n", DataType.decimal(4, 2)),
                    env.fromData(BigDecimal.ONE))))
        .containsExactly("+I[1.00]");
    assertThat(rest(narrowed)).containsExactly("+I[1]", "+I[2]", "+I[3]");
    assertThat(rest(numbered)).containsExactly("+I[east, 1]");
  }

  @Test
  void anElementThatDoesNotFitFailsTheJob() {
    var rows = TransformInput.rows(TRIPS);
    assertThat(failure(rowsOf(rows, untyped(Row.class, n -> Row.of("east", "one")))))
        .contains("Cannot store 'one' in column 'passengers'");
    assertThat(failure(rowsOf(rows, untyped(Row.class, n -> Row.of("east")))))
        .contains("has 1 values, but the proxy has the columns [zone, passengers]");
    assertThat(
            failure(rowsOf(rows, untyped(Row.class, n -> Row.ofKind(RowKind.DELETE, "east", 1)))))
        .contains("take it with TransformInput.changes");
    assertThat(
            failure(rowsOf(TransformInput.batches(TRIPS), untyped(Batch.class, n -> batch(0, 1)))))
        .contains("A batch does not fit the proxy. No column 'zone'");
  }

  @Test
  void nestedValuesComeFromFlinksOwnTypes() throws Exception {
    TypeInformation<Row> type =
        Types.ROW(
            Types.PRIMITIVE_ARRAY(Types.INT),
            Types.LIST(Types.ROW(Types.STRING)),
            Types.MAP(Types.STRING, Types.LONG),
            Types.SQL_DATE,
            Types.INSTANT);
    Row row =
        Row.of(
            new int[] {1, 2},
            List.of(Row.of("a")),
            Map.of("k", 1L),
            java.sql.Date.valueOf("2026-01-02"),
            Instant.ofEpochSecond(0, 1));

    assertThat(run(rowsOf(TransformInput.rows(), streaming().fromData(List.of(row), type))))
        .containsExactly("+I[[1, 2], [+I[a]], {k=1}, 2026-01-02, 1970-01-01T00:00:00.000000001Z]");
  }

  private static Batch batch(long start, long end) {
    return Sessions.local().range(start, end).toBatch();
  }

  @ParameterizedTest
  @EnumSource(names = {"BATCH", "STREAMING"})
  void resultsDoNotDependOnHowRowsWereBatched(RuntimeExecutionMode mode) throws Exception {
    StreamExecutionEnvironment env = environment(mode);
    RowType ids = batch(0, 0).schema();
    var sums =
        DataFrameTransform.of(
            TransformInput.batches(ids.orNull()),
            df ->
                TransformOutput.values(
                        df.groupBy(col("id").mod(2).as("odd")).agg(col("id").sum()), Types.LONG)
                    .withoutKeys());
    List<Iterator<Long>> results = new ArrayList<>();
    for (List<Batch> cut :
        List.of(
            List.of(batch(0, 5000)),
            List.of(batch(0, 1), batch(1, 1), batch(1, 3000), batch(3000, 5000)))) {
      results.add(sums.apply(env.fromData(cut, RecordTypes.batchesOf(ids))).collectAsync());
    }
    env.executeAsync();

    for (Iterator<Long> result : results) {
      assertThat(rest(result)).containsExactly(6_247_500L, 6_250_000L);
    }
  }

  @Test
  void everyTypeSurvivesBatchesAndRowsBetweenTransforms() throws Exception {
    List<Basket> baskets = List.of(basket(1), basket(2));
    DataStream<Basket> stream = streaming().fromData(baskets, RecordTypes.of(BasketFrame.SCHEMA));

    DataStream<Batch> batches =
        DataFrameTransform.of(TransformInput.records(BasketFrame.SCHEMA), TransformOutput::batches)
            .apply(stream);

    var throughRows =
        DataFrameTransform.of(TransformInput.batches(), df -> TransformOutput.rows(df))
            .andThen(
                DataFrameTransform.of(
                    TransformInput.rows(), df -> TransformOutput.rows(df.as(BasketFrame.SCHEMA))))
            .apply(batches.rebalance())
            .collectAsync();
    var typed =
        DataFrameTransform.of(
            TransformInput.batches(BasketFrame.SCHEMA), all -> TransformOutput.rows(all));
    assertThat(run(typed.apply(batches))).containsExactlyElementsIn(baskets);
    assertThat(rest(throughRows)).containsExactlyElementsIn(baskets);
  }
}
