package dev.typeframe.usage.udf;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.flink.FlinkFunctions.call;
import static dev.typeframe.usage.udf.Records.everywhere;
import static dev.typeframe.usage.udf.Records.notes;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.DataFrame;
import dev.typeframe.Udf;
import dev.typeframe.ValueType;
import dev.typeframe.error.PlanException;
import dev.typeframe.error.UserCodeException;
import dev.typeframe.flink.FlinkFunctions;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.types.Row;
import dev.typeframe.usage.Sessions;
import dev.typeframe.usage.udf.Records.Note;
import dev.typeframe.usage.udf.Records.Tally;
import dev.typeframe.usage.udf.Records.Word;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.util.CollectionUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Flink finds these functions' methods by reflection, so they are public. */
@Timeout(120)
@SuppressWarnings("serial")
public final class FlinkFunctionsTest {
  private final DataFrame rows = notes(Sessions.local()).dynamic();

  public static final class Describe extends ScalarFunction {
    private transient String mark;

    @Override
    public void open(FunctionContext context) {
      context.getMetricGroup();
      mark = context.getJobParameter("mark", "#");
    }

    public String eval(long id) {
      return mark + id;
    }

    public String eval(String text, Integer... numbers) {
      return text + Arrays.toString(numbers);
    }
  }

  public static final class Shown extends ScalarFunction {
    public String[] eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object value) {
      return new String[] {value.toString(), null};
    }
  }

  public static final class Mean {
    public long sum;
    public long weight;
  }

  public static final class ToMean extends ScalarFunction {
    public Mean eval(int[] values) {
      Mean mean = new Mean();
      mean.sum = Arrays.stream(values).sum();
      mean.weight = values.length;
      return mean;
    }
  }

  @FunctionHint(output = @DataTypeHint("ROW<word STRING, size INT>"))
  public static final class Split extends TableFunction<org.apache.flink.types.Row> {
    public void eval(String text) {
      org.apache.flink.types.Row reused = new org.apache.flink.types.Row(2);
      for (Word word : Records.words(text)) {
        reused.setField(0, word.word());
        reused.setField(1, word.word().length());
        collect(reused);
      }
    }
  }

  public static final class UpTo extends TableFunction<Long> {
    public void eval(long end) {
      LongStream.range(0, end).forEach(this::collect);
    }
  }

  public static final class WeightedMean extends AggregateFunction<Double, Mean> {
    @Override
    public Mean createAccumulator() {
      return new Mean();
    }

    public void accumulate(Mean mean, Long value, Integer weight) {
      mean.sum += value * weight;
      mean.weight += weight;
    }

    public void merge(Mean mean, Iterable<Mean> others) {
      for (Mean other : others) {
        mean.sum += other.sum;
        mean.weight += other.weight;
      }
    }

    @Override
    public Double getValue(Mean mean) {
      return mean.weight == 0 ? null : (double) mean.sum / mean.weight;
    }
  }

  public static final class Seen {
    public MapView<String, Boolean> values = new MapView<>();
  }

  /** Counts null as a value. */
  public static final class Kinds extends AggregateFunction<Integer, Seen> {
    @Override
    public Seen createAccumulator() {
      return new Seen();
    }

    public void accumulate(Seen seen, Integer value) throws Exception {
      seen.values.put(String.valueOf(value), true);
    }

    @Override
    public Integer getValue(Seen seen) {
      return seen.values.getMap().size();
    }
  }

  private static final class Numbered extends RichMapFunction<Note, Tally> {
    private transient int tasks;

    @Override
    public void open(OpenContext context) {
      tasks = getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
    }

    @Override
    public Tally map(Note note) {
      return new Tally(note.text(), note.id() * Integer.signum(tasks));
    }
  }

  @Test
  void allThreeKindsRunEverywhere() {
    for (FlinkSession flink : everywhere()) {
      assertThat(
              notes(flink)
                  .dynamic()
                  .leftJoinLateral(call(new Split(), col("text")))
                  .groupBy(call(new Describe(), col("id").mod(2)).as("parity"))
                  .agg(
                      call(new WeightedMean(), col("id"), col("size").orElse(0)),
                      call(new Kinds(), col("stars")))
                  .collect())
          .containsExactly(Row.of("#1", 10 / 6.0, 2), Row.of("#0", null, 1));
    }
  }

  @Test
  void flinkChoosesTheMethodAndTheClasses() {
    assertThat(
            rows.limit(1)
                .select(
                    call(new Describe(), col("text"), col("stars"), 7),
                    call(new Shown(), col("id")),
                    call(new ToMean(), List.of(3, 4)))
                .collect())
        .containsExactly(Row.of("to be[5, 7]", Arrays.asList("1", null), Row.of(7L, 2L)));
    assertThat(rows.flatMap(call(new UpTo(), col("id"))).agg(col("f0").sum()).collect())
        .containsExactly(Row.of(4L));
    assertThat(
            notes(Sessions.local())
                .filter(n -> FlinkFunctions.<Note>call(new Describe(), n.id).asText().eq("#2"))
                .collect())
        .hasSize(1);
    assertThat(
            rows.filter(col("id").gt(9))
                .agg(call(new WeightedMean(), col("id"), 1), call(new Kinds(), 1))
                .collect())
        .containsExactly(Row.of(null, 0));
  }

  @Test
  void mistakesNameTheFunctionAndItsPlace() {
    assertThat(assertThrows(PlanException.class, () -> rows.select(call(new Describe(), true))))
        .hasMessageThat()
        .containsMatch(
            "Describe \\(at FlinkFunctionsTest.java:\\d+\\) cannot be called with \\[BOOLEAN]: .*Describe\\(.*BIGINT");
    assertThat(
            assertThrows(
                UserCodeException.class, rows.select(call(new Shown(), col("stars")))::collect))
        .hasCauseThat()
        .isInstanceOf(NullPointerException.class);
  }

  @Test
  void aUdfRunsInFlinksOwnSql() {
    var tables = TableEnvironment.create(EnvironmentSettings.inBatchMode());
    tables.getConfig().set("parallelism.default", "1");
    Map.<String, Udf>of(
            "twice", Udf.scalar(ValueType.LONG, ValueType.list(ValueType.LONG), n -> List.of(n, n)),
            "words", Udf.table(ValueType.STRING, WordFrame.SCHEMA, Records::words),
            "longest", Udf.reduce(ValueType.STRING, (a, b) -> a.length() > b.length() ? a : b),
            "listed", Udf.aggregate(ValueType.list(ValueType.LONG), ValueType.INT, List::size))
        .forEach(
            (name, udf) -> tables.createTemporarySystemFunction(name, FlinkFunctions.toFlink(udf)));
    String query =
        "SELECT longest(word), listed(twice(`position`))"
            + " FROM (VALUES ('a bcd'), ('ef')) AS t(s), LATERAL TABLE(words(s))";

    assertThat(CollectionUtil.iteratorToList(tables.executeSql(query).collect()))
        .containsExactly(org.apache.flink.types.Row.of("bcd", 3));
  }

  @Test
  void dataStreamFunctionsGetTheirContext() {
    FlatMapFunction<Tally, Word> words =
        (tally, out) -> Records.words(tally.word()).forEach(out::collect);

    assertThat(
            notes(Sessions.local())
                .map(TallyFrame.SCHEMA, FlinkFunctions.map(new Numbered()))
                .filter(t -> t.total.eq(1))
                .flatMap(WordFrame.SCHEMA, FlinkFunctions.flatMap(words))
                .collect())
        .containsExactly(new Word("to", 0), new Word("be", 1));
  }
}
