package dev.typeframe.flink.internal.lowering;

import dev.typeframe.error.PlanException;
import dev.typeframe.flink.internal.async.AsyncSteps;
import dev.typeframe.flink.internal.io.ChunkTypeInfo;
import dev.typeframe.flink.internal.io.SplitSource;
import dev.typeframe.flink.internal.segment.Explanation;
import dev.typeframe.flink.internal.segment.Routes;
import dev.typeframe.flink.internal.stage.Step;
import dev.typeframe.flink.internal.stream.ChunkStream;
import dev.typeframe.flink.internal.stream.EndOfTime;
import dev.typeframe.flink.internal.stream.LookupSource;
import dev.typeframe.flink.internal.stream.PreparedSql;
import dev.typeframe.flink.internal.stream.StreamSource;
import dev.typeframe.flink.internal.timed.TimedSteps;
import dev.typeframe.internal.expression.EngineCall;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Literal;
import dev.typeframe.internal.optimizer.Optimizer;
import dev.typeframe.internal.plan.Aggregate;
import dev.typeframe.internal.plan.AsOfJoin;
import dev.typeframe.internal.plan.AsyncCall;
import dev.typeframe.internal.plan.DeclareKey;
import dev.typeframe.internal.plan.Explode;
import dev.typeframe.internal.plan.Filter;
import dev.typeframe.internal.plan.Join;
import dev.typeframe.internal.plan.LateRows;
import dev.typeframe.internal.plan.Lateral;
import dev.typeframe.internal.plan.Limit;
import dev.typeframe.internal.plan.LookupJoin;
import dev.typeframe.internal.plan.OnTime;
import dev.typeframe.internal.plan.Outputs;
import dev.typeframe.internal.plan.Over;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.ProcessingTime;
import dev.typeframe.internal.plan.Project;
import dev.typeframe.internal.plan.Scan;
import dev.typeframe.internal.plan.Sort;
import dev.typeframe.internal.plan.SqlQuery;
import dev.typeframe.internal.plan.TimeNode;
import dev.typeframe.internal.plan.TopN;
import dev.typeframe.internal.plan.UnionAll;
import dev.typeframe.internal.plan.Watermark;
import dev.typeframe.internal.plan.Window;
import dev.typeframe.internal.source.Split;
import dev.typeframe.internal.time.FixedWindows;
import dev.typeframe.internal.time.OverTiming;
import dev.typeframe.internal.user.UserCodes;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.types.RowType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.OutputTag;

/** Lowers one plan, step by step, to a stream on an environment in streaming mode. */
public final class StreamLowering {
  private final StreamJob job;
  private final Routes routes;
  private final PlanNode plan;
  private final IdentityHashMap<PlanNode, Integer> readers = new IdentityHashMap<>();
  private final IdentityHashMap<PlanNode, ChunkStream> streams = new IdentityHashMap<>();
  private final StreamTime time;
  private final StreamRanks ranks;
  private final TimedSteps timed;

  /** Optimizes the plan. Nothing is added to the environment until a stream is asked for. */
  public StreamLowering(
      StreamExecutionEnvironment environment, EngineSettings settings, PlanNode written) {
    this.job = new StreamJob(environment, settings.zone());
    this.routes = new Routes(settings.tableRouteOnly());
    // A bounded result streams too if another one does.
    Outputs.results(written).forEach(result -> job.analysis.of(result).requireStreamable());
    this.plan = PartitionColumns.addTo(Optimizer.optimizeStream(written));
    List<PlanNode> nodes = new ArrayList<>();
    Outputs.results(plan).forEach(result -> countReaders(result, nodes));
    this.time = new StreamTime(job, this::stream, nodes);
    this.timed = new TimedSteps(job.uids);
    this.ranks =
        new StreamRanks(job, routes, this::stream, node -> readers.getOrDefault(node, 1) > 1);
  }

  /** Returns the result as it comes, which updates only if the plan's analysis says that it may. */
  public ChunkStream changes() {
    return result(0, true);
  }

  /**
   * Returns rows that are never taken back. If the plan updates, they come when its input ends.
   * Rows that have an order are a stream of one task.
   *
   * @throws PlanException if the plan updates and its input is unbounded
   */
  public ChunkStream finalRows() {
    return result(0, false);
  }

  /** Returns the {@link #changes} or the {@link #finalRows} of one of a plan's {@link Outputs}. */
  ChunkStream result(int position, boolean withChanges) {
    PlanNode result = Outputs.results(plan).get(position);
    if (withChanges) {
      return ending(stream(result));
    }
    job.analysis.of(result).requireAppendOnly();
    noteWantedAtEnd(result);
    return ending(job.finalRows(stream(result)));
  }

  private void noteWantedAtEnd(PlanNode node) {
    if (readers.getOrDefault(node, 1) > 1 || !job.analysis.of(node).isUpdating()) {
      return;
    }
    if (StatelessSteps.isOne(node)) {
      noteWantedAtEnd(node.inputs().get(0));
    } else if (node instanceof Aggregate aggregate && aggregate.step().timeToLive() == null) {
      job.wantedAtEnd.add(node);
    }
  }

  /** Returns the optimized plan, and the segments that it is lowered to. */
  Explanation explain() {
    List<ChunkStream> results = Outputs.results(plan).stream().map(this::stream).toList();
    return Explanation.ofStream(plan, job.segments(), job.diagram.of(results));
  }

  private ChunkStream ending(ChunkStream rows) {
    return rows.then(job.uids.next("end"), new EndOfTime(), rows.columns(), rows.updating());
  }

  private void countReaders(PlanNode node, List<PlanNode> found) {
    if (readers.merge(node, 1, Integer::sum) == 1) {
      node.inputs().forEach(input -> countReaders(input, found));
      found.add(node);
    }
  }

  private ChunkStream stream(PlanNode node) {
    ChunkStream stream = streams.get(node);
    if (stream == null) {
      stream = node.accept(new Steps());
      streams.put(node, stream);
    }
    return stream;
  }

  /** Lowers a filter, projection or explode, with those below it that nothing else reads. */
  private ChunkStream stateless(PlanNode top) {
    Optional<String> tableReason = routes.tableReason(top);
    Deque<PlanNode> nodes = new ArrayDeque<>(List.of(top));
    PlanNode below = top.inputs().get(0);
    while (tableReason.isEmpty()
        && StatelessSteps.isOne(below)
        && readers.getOrDefault(below, 1) == 1
        && routes.tableReason(below).isEmpty()) {
      nodes.addFirst(below);
      below = below.inputs().get(0);
    }
    List<Step> steps = nodes.stream().map(StatelessSteps::step).toList();
    List<Expression> expressions =
        nodes.stream().flatMap(node -> node.expressions().stream()).toList();
    ChunkStream rows = stream(below);
    UserCodes functions = Step.userCode(steps);
    if (rows.updating() && !functions.isEmpty()) {
      if (job.isBounded(below)) {
        // User code then sees what it would in batch mode.
        rows = job.finalRows(rows);
      } else if (!functions.areDeterministic()
          && expressions.stream()
              .noneMatch(value -> value.contains(EngineCall.class::isInstance))) {
        return RememberedResults.of(job, rows, below, steps);
      }
    }
    ChunkStream input = job.repeatable(rows, below, expressions);
    boolean mayFailEarly =
        input.updating()
            && job.isBounded(below)
            && expressions.stream().anyMatch(Expression::canFail);
    if (tableReason.isPresent()) {
      return onTable(mayFailEarly ? job.finalRows(input) : input, steps, tableReason.get());
    }
    return mayFailEarly ? failingAtEnd(input, steps) : job.compute(input, steps);
  }

  private ChunkStream onTable(ChunkStream input, List<Step> steps, String reason) {
    StatelessSteps run = StatelessSteps.of(input, steps);
    ChunkStream plain =
        job.table.stateless(
            job.onTable("steps", reason, StreamJob.describe(steps)),
            new ChunkStream(input.chunks(), run.input(), false),
            run.steps(),
            ChunkStream.layout(run.output(), input.updating()));
    return new ChunkStream(plain.chunks(), run.output(), input.updating());
  }

  /**
   * Batch mode never sees a running total or a row that waits for its partner, so those must not
   * fail the job. Rows that fail are set aside, and tried again only if they are never taken back.
   */
  private ChunkStream failingAtEnd(ChunkStream input, List<Step> steps) {
    OutputTag<Chunk> tag = new OutputTag<>("failing", new ChunkTypeInfo(input.layout()));
    ChunkStream computed = job.compute(input, steps, tag);
    ChunkStream failing = new ChunkStream(computed.sideOutput(tag), input.columns(), true);
    String uid = job.compiled("failing-rows", "fail for rows that are never taken back");
    return job.union(List.of(computed, FinalRows.of(failing, uid, steps)));
  }

  private final class Steps
      implements PlanNode.Visitor<ChunkStream>, TimeNode.TimeVisitor<ChunkStream> {
    /**
     * One task reads the splits in order. They are cut without regard to parallelism and filters,
     * so that the positions in a savepoint outlast a change of either.
     */
    @Override
    public ChunkStream scan(Scan scan) {
      String name = scan.source().describe();
      RowType columns = scan.rowType();
      String uid = job.compiled("source", "read " + name + " " + columns.names());
      if (scan.source() instanceof StreamSource source) {
        return source.open(job.environment, columns, uid);
      }
      List<Split> splits =
          scan.source().splits(columns, scan.source().hasOrder() ? Literal.TRUE : scan.hint(), 1);
      var chunks = SplitSource.read(job.environment, name, columns, splits);
      return new ChunkStream(chunks.setParallelism(1).uid(uid), columns, false);
    }

    @Override
    public ChunkStream filter(Filter filter) {
      return stateless(filter);
    }

    @Override
    public ChunkStream project(Project project) {
      return stateless(project);
    }

    @Override
    public ChunkStream explode(Explode explode) {
      return stateless(explode);
    }

    @Override
    public ChunkStream lateral(Lateral lateral) {
      return stateless(lateral);
    }

    @Override
    public ChunkStream unionAll(UnionAll union) {
      return job.union(union.inputs().stream().map(StreamLowering.this::stream).toList());
    }

    @Override
    public ChunkStream join(Join join) {
      return new StreamJoins(job, routes, this::joinInput).join(join);
    }

    /** Each change to a running total would replace every row that is joined to it. */
    private ChunkStream joinInput(PlanNode input) {
      return isTotal(input) && job.isBounded(input) ? job.finalRows(stream(input)) : stream(input);
    }

    private static boolean isTotal(PlanNode node) {
      return node instanceof Project project
          ? isTotal(project.input())
          : node instanceof Aggregate aggregate && aggregate.keys().isEmpty();
    }

    @Override
    public ChunkStream aggregate(Aggregate aggregate) {
      return new StreamAggregation(job, routes, StreamLowering.this::stream).aggregate(aggregate);
    }

    @Override
    public ChunkStream topN(TopN topN) {
      return ranks.topN(topN);
    }

    @Override
    public ChunkStream sql(SqlQuery query) {
      List<ChunkStream> inputs = query.inputs().stream().map(StreamLowering.this::stream).toList();
      String uid = job.onTable("sql", routes.tableReason(query).orElseThrow(), query.describe());
      ChunkStream rows =
          ((PreparedSql) query.query()).lower(job.environment, true, inputs, query.step(), uid);
      return query.query().effects().updates() ? rows : job.finalRows(rows);
    }

    @Override
    public ChunkStream limit(Limit limit) {
      return ranks.limit(limit);
    }

    @Override
    public ChunkStream sort(Sort sort) {
      job.analysis.of(sort).requireReadable();
      return job.atEnd(
          stream(sort.input()), List.of(new Step.Order(List.of(), sort.keys(), Limit.ALL)));
    }

    @Override
    public ChunkStream over(Over over) {
      if (new OverTiming(job.analysis).updates(over)) {
        return ranks.over(over);
      }
      ChunkStream input = stream(over.input());
      return timed
          .over(over, job.analysis, input)
          .map(rows -> job.noted(rows, over))
          .orElseGet(() -> job.atEnd(input, overAllRows(over)));
    }

    private List<Step> overAllRows(Over over) {
      Step slide = new Step.Slide(over.partition(), over.order(), over.functions());
      return over.partition().isEmpty() && over.order().isEmpty()
          ? List.of(slide)
          : List.of(new Step.Order(over.partition(), over.order(), Limit.ALL), slide);
    }

    @Override
    public ChunkStream asyncCall(AsyncCall call) {
      ChunkStream input = job.finalRows(stream(call.input()));
      String uid = job.note(job.uids.next("async"), AsyncSteps.route(call), call.describe());
      return new ChunkStream(
          AsyncSteps.lower(call, input.chunks(), input.tasks(), uid), call.rowType(), false);
    }

    @Override
    public ChunkStream lookupJoin(LookupJoin join) {
      ChunkStream input = job.finalRows(stream(join.input()));
      String uid =
          routes
              .tableReason(join)
              .map(reason -> job.onTable("lookup", reason, join.describe()))
              .orElseGet(() -> job.compiled("lookup", join.describe()));
      return ((LookupSource) join.table()).lookUp(join, input, uid);
    }

    @Override
    public ChunkStream time(TimeNode node) {
      return node.acceptTime(this);
    }

    @Override
    public ChunkStream watermark(Watermark watermark) {
      return time.watermark(watermark);
    }

    @Override
    public ChunkStream processingTime(ProcessingTime clock) {
      return time.processingTime(clock);
    }

    @Override
    public ChunkStream declareKey(DeclareKey key) {
      return stream(key.input());
    }

    @Override
    public ChunkStream onTime(OnTime check) {
      return time.onTime(check);
    }

    @Override
    public ChunkStream lateRows(LateRows late) {
      return time.lateRows(late);
    }

    @Override
    public ChunkStream window(Window window) {
      if (window.shape() instanceof Window.Fixed shape) {
        return stream(FixedWindows.expand(window, shape));
      }
      return job.noted(
          timed.sessions(window, (Window.Session) window.shape(), stream(window.input())), window);
    }

    @Override
    public ChunkStream asOfJoin(AsOfJoin join) {
      return job.noted(timed.asOfJoin(join, stream(join.left()), stream(join.right())), join);
    }
  }
}
