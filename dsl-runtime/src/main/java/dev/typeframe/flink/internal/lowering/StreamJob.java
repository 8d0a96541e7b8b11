package dev.typeframe.flink.internal.lowering;

import static java.util.stream.Collectors.joining;

import dev.typeframe.error.PlanException;
import dev.typeframe.flink.internal.stage.Step;
import dev.typeframe.flink.internal.stream.ChunkStream;
import dev.typeframe.flink.internal.stream.StatelessOperator;
import dev.typeframe.flink.internal.stream.Uids;
import dev.typeframe.flink.internal.table.StreamingTableRoute;
import dev.typeframe.internal.expression.EngineCall;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Literal;
import dev.typeframe.internal.function.Clock;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Project;
import dev.typeframe.internal.time.Analysis;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.DataType;
import dev.typeframe.types.RowType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** What the steps of one streaming plan are built with, and a record of them for explain. */
final class StreamJob {
  /** Flink's functions whose result differs from call to call, with their number of arguments. */
  private static final Pattern VARYING =
      Pattern.compile(
          "(?i)(RAND|RAND_INTEGER|UUID|NOW|PROCTIME|CURRENT_\\w*(TIME|DATE)\\w*|LOCALTIME\\w*)/\\d+|UNIX_TIMESTAMP/0");

  final StreamExecutionEnvironment environment;
  final Analysis analysis = new Analysis();
  final StreamDiagram diagram = new StreamDiagram();
  final Uids uids;

  /** Steps whose changes nobody sees, because only their final rows are wanted. */
  final Set<PlanNode> wantedAtEnd = Collections.newSetFromMap(new IdentityHashMap<>());

  final StreamingTableRoute table;

  private final List<String> segments = new ArrayList<>();

  StreamJob(StreamExecutionEnvironment environment, ZoneId zone) {
    this.environment = environment;
    this.uids = new Uids(environment);
    this.table = new StreamingTableRoute(environment, zone);
  }

  /** Returns the uid for a step on the compiled route. */
  String compiled(String kind, String what) {
    return note(uids.next(kind), "compiled route", what);
  }

  /** Returns the uid for a step on the Table route. */
  String onTable(String kind, String reason, String what) {
    return note(uids.next(kind), "Table route, because " + reason, what);
  }

  /** Records a step on the compiled route that has its uid already. */
  ChunkStream noted(ChunkStream rows, PlanNode node) {
    note(rows.chunks().getTransformation().getUid(), "compiled route", node.describe());
    return rows;
  }

  /** Records a step on any route, and returns its uid. */
  String note(String uid, String route, String what) {
    diagram.note(uid, route, what);
    segments.add("Segment %s (%s): %s\n    %s".formatted(segments.size() + 1, uid, route, what));
    return uid;
  }

  List<String> segments() {
    return segments;
  }

  boolean isBounded(PlanNode node) {
    return analysis.of(node).isBounded();
  }

  /** Runs filters, projections and explodes as one loop. A row keeps its change kind. */
  ChunkStream compute(ChunkStream input, List<Step> steps) {
    return compute(input, steps, null);
  }

  /** Like {@link #compute(ChunkStream, List)}, but rows on which a step fails go to the tag. */
  ChunkStream compute(ChunkStream input, List<Step> steps, @Nullable OutputTag<Chunk> failing) {
    StatelessSteps run = StatelessSteps.of(input, steps);
    return input.then(
        compiled("steps", describe(steps)),
        new StatelessOperator(run.input(), run.steps(), failing),
        run.output(),
        input.updating());
  }

  static String describe(List<Step> steps) {
    return steps.stream().map(Step::toString).collect(joining("; "));
  }

  /** Returns the rows that are left when a bounded stream ends. */
  ChunkStream finalRows(ChunkStream input) {
    return input.updating() ? atEnd(input, List.of()) : input;
  }

  /**
   * Returns a node's rows in a form that some expressions can be computed on. A row that is taken
   * back must compute as it did when it came, which rules out clocks and chance.
   */
  ChunkStream repeatable(ChunkStream rows, PlanNode node, List<Expression> expressions) {
    boolean userCodeVaries = !Expression.userCode(expressions).areDeterministic();
    if (!rows.updating()
        || (!userCodeVaries
            && expressions.stream().noneMatch(value -> value.contains(StreamJob::varies)))) {
      return rows;
    }
    if (!isBounded(node) && userCodeVaries) {
      throw new PlanException(
          ("%s updates its rows, so %s must compute alike when one is taken back. Declare its"
                  + " functions deterministic, or call them in a step of their own.")
              .formatted(analysis.of(node).updatedBy().orElseThrow(), expressions));
    }
    if (!isBounded(node)) {
      throw new PlanException(
          "A value from a clock or by chance cannot follow %s, which updates its rows. Compute it before that step."
              .formatted(analysis.of(node).updatedBy().orElseThrow()));
    }
    return finalRows(rows);
  }

  private static boolean varies(Expression value) {
    return Clock.isReadBy(value)
        || (value instanceof EngineCall call
            && VARYING.matcher(call.name() + "/" + call.arguments().size()).matches());
  }

  /** Holds a bounded stream's rows in state, then runs steps of batch mode on them in one task. */
  ChunkStream atEnd(ChunkStream input, List<Step> steps) {
    String what = "hold rows until the input ends";
    return FinalRows.of(
        input,
        steps.isEmpty()
            ? compiled("final-rows", what)
            : compiled("at-end", what + ", then " + describe(steps)),
        steps);
  }

  /** Returns the same rows with change kinds. */
  ChunkStream asChanges(ChunkStream input) {
    if (input.updating()) {
      return input;
    }
    RowType layout = ChunkStream.layout(input.columns(), true);
    List<Expression> values = new ArrayList<>(Project.identity(input.columns()).values());
    values.add(new Literal((long) RowKind.INSERT.toByteValue(), DataType.LONG));
    var marking =
        new StatelessOperator(input.columns(), List.of(new Step.Compute(values, layout)), null);
    return input.then(uids.next("inserts"), marking, input.columns(), true);
  }

  /** Returns the rows of several streams with the same columns. */
  ChunkStream union(List<ChunkStream> inputs) {
    boolean updating = inputs.stream().anyMatch(ChunkStream::updating);
    // A union has as many tasks as its first input.
    List<ChunkStream> widestFirst =
        inputs.stream()
            .map(input -> updating ? asChanges(input) : input)
            .sorted(Comparator.comparing(ChunkStream::tasks).reversed())
            .toList();
    ChunkStream first = widestFirst.get(0);
    DataStream<Chunk> all = first.chunks();
    for (ChunkStream input : widestFirst.subList(1, inputs.size())) {
      all = all.union(input.tasks() == first.tasks() ? input.chunks() : input.redistributed());
    }
    return new ChunkStream(all, first.columns(), updating);
  }
}
