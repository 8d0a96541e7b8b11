package dev.typeframe.flink.internal.lowering;

import dev.typeframe.error.PlanException;
import dev.typeframe.flink.internal.io.ChunkTypeInfo;
import dev.typeframe.flink.internal.stream.ChunkStream;
import dev.typeframe.flink.internal.stream.EventTimes;
import dev.typeframe.flink.internal.stream.TimedJoinOperator;
import dev.typeframe.internal.expression.EngineCall;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Form;
import dev.typeframe.internal.expression.Interpreter;
import dev.typeframe.internal.frame.HiddenNames;
import dev.typeframe.internal.plan.Filter;
import dev.typeframe.internal.plan.Join;
import dev.typeframe.internal.plan.JoinKind;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Project;
import dev.typeframe.internal.time.JoinTiming;
import dev.typeframe.types.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Lowers the joins of a streaming plan. */
final class StreamJoins {
  private final StreamJob job;
  private final Function<PlanNode, ChunkStream> streams;

  StreamJoins(StreamJob job, Function<PlanNode, ChunkStream> streams) {
    this.job = job;
    this.streams = streams;
  }

  ChunkStream join(Join join) {
    return job.analysis.timing(join).map(timing -> timed(join, timing)).orElseGet(() -> all(join));
  }

  private ChunkStream all(Join join) {
    ChunkStream left = input(join.left(), join);
    ChunkStream right = input(join.right(), join);
    boolean updates =
        left.updating()
            || right.updating()
            || (join.kind() != JoinKind.INNER && join.kind() != JoinKind.SEMI);
    String uid = job.onTable("join", "it keeps both inputs", join.describe());
    return job.table.join(uid, join, left, right, updates);
  }

  /** A condition must not fail on a row that batch mode would never see. */
  private ChunkStream input(PlanNode input, Join join) {
    ChunkStream rows = job.repeatable(streams.apply(input), input, join.expressions());
    return join.condition().canFail() && job.isBounded(input) ? job.finalRows(rows) : rows;
  }

  private ChunkStream timed(Join join, JoinTiming timing) {
    Join.Keys keys = join.keys();
    if (keys.rest().contains(EngineCall.class::isInstance)) {
      return filteredAfterwards(join);
    }
    long leftLife;
    long rightLife;
    long holdBack = 0;
    if (timing instanceof JoinTiming.Interval interval) {
      leftLife = EventTimes.ceilingMillis(interval.upper());
      rightLife = EventTimes.ceilingMillis(interval.lower().negated());
      holdBack = Math.max(0, Math.max(leftLife, rightLife));
    } else {
      leftLife = ((JoinTiming.PerWindow) timing).offsetMillis();
      rightLife = leftLife;
    }
    ChunkStream left = streams.apply(withKeys(join.left(), keys.left()));
    ChunkStream right = streams.apply(withKeys(join.right(), keys.right()));
    int count = keys.left().size();
    var operator =
        new TimedJoinOperator(
            join,
            side(left, count, timing.leftColumn(), leftLife),
            side(right, count, timing.rightColumn(), rightLife),
            condition(keys.rest(), join.left().rowType().concat(join.right().rowType())),
            holdBack);
    String uid = job.compiled("timed-join", join.describe() + ", until watermarks pass each row");
    var joined =
        left.keyBy(uid + "-left", lastNames(left, count))
            .connect(right.keyBy(uid + "-right", lastNames(right, count)))
            .transform(uid, new ChunkTypeInfo(join.rowType()), operator)
            .uid(uid);
    return new ChunkStream(joined, join.rowType(), false);
  }

  /** Only the Table route can call Flink's functions, so it gets those parts of the condition. */
  private ChunkStream filteredAfterwards(Join join) {
    if (join.kind() != JoinKind.INNER) {
      throw new PlanException(
          join.step()
              + " cannot call a Flink function in its condition in streaming mode; compute that in"
              + " a step of its own.");
    }
    List<Expression> own = new ArrayList<>();
    List<Expression> afterwards = new ArrayList<>();
    for (Expression conjunct : Form.conjuncts(join.condition())) {
      (conjunct.contains(EngineCall.class::isInstance) ? afterwards : own).add(conjunct);
    }
    Join pairs =
        Join.of(join.kind(), join.left(), join.right(), Form.allOf(own)).withStep(join.step());
    return streams.apply(new Filter(pairs, Form.allOf(afterwards)));
  }

  private static TimedJoinOperator.Condition condition(Expression rest, RowType columns) {
    return pair ->
        Boolean.TRUE.equals(Interpreter.evaluate(rest, name -> pair.get(columns.indexOf(name))));
  }

  private static PlanNode withKeys(PlanNode input, List<Expression> keys) {
    Map<String, Expression> columns = Project.identity(input.rowType());
    HiddenNames names = new HiddenNames(columns.keySet());
    keys.forEach(key -> columns.put(names.next(key), key));
    return keys.isEmpty() ? input : Project.of(input, columns);
  }

  private static TimedJoinOperator.Side side(ChunkStream rows, int keys, String time, long life) {
    return new TimedJoinOperator.Side(rows.columns(), keys, rows.columns().indexOf(time), life);
  }

  private static List<String> lastNames(ChunkStream rows, int count) {
    List<String> names = rows.columns().names();
    return names.subList(names.size() - count, names.size());
  }
}
