package dev.typeframe.flink.internal.lowering;

import dev.typeframe.error.PlanException;
import dev.typeframe.flink.internal.io.ChunkTypeInfo;
import dev.typeframe.flink.internal.stage.Step;
import dev.typeframe.flink.internal.stream.ChunkStream;
import dev.typeframe.flink.internal.stream.LimitOperator;
import dev.typeframe.flink.internal.table.ReversedKey;
import dev.typeframe.internal.expression.ColumnRef;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Literal;
import dev.typeframe.internal.frame.HiddenNames;
import dev.typeframe.internal.plan.Limit;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.Project;
import dev.typeframe.internal.plan.SortKey;
import dev.typeframe.internal.plan.TopN;
import dev.typeframe.internal.time.Closing;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Lowers the steps of a streaming plan that sum up groups or keep their first rows. */
final class StreamGroups {
  private final StreamJob job;
  private final Function<PlanNode, ChunkStream> streams;

  StreamGroups(StreamJob job, Function<PlanNode, ChunkStream> streams) {
    this.job = job;
    this.streams = streams;
  }

  ChunkStream topN(TopN topN) {
    if (!topN.partition().isEmpty()) {
      return rank(topN);
    }
    if (topN.keys().isEmpty() && !job.analysis.of(topN).isUpdating()) {
      return limit(new Limit(topN.input(), 0, topN.count(), topN.step()));
    }
    Step order = new Step.Order(List.of(), topN.keys(), Limit.ALL);
    return job.isBounded(topN) && !topN.keys().isEmpty()
        ? job.atEnd(rank(topN), List.of(order))
        : rank(topN);
  }

  private ChunkStream rank(TopN written) {
    Optional<Closing> closing = job.analysis.closing(written);
    TopN topN = written;
    if (written.keys().isEmpty()) {
      // Flink ranks by at least one key. With one that all rows share, the first rows stay.
      topN = orderedBy(written, Literal.TRUE);
    } else if (written.count() == 1 && closing.isEmpty()) {
      topN = orderedBy(written, ReversedKey.of(written.keys(), written.rowType()));
    }
    ChunkStream input = streams.apply(topN.input());
    boolean updates = closing.isEmpty() && (input.updating() || !written.keys().isEmpty());
    String uid = onTable("top", closing, written);
    return job.table.topN(uid, topN, written.rowType(), input, closing, updates);
  }

  private static TopN orderedBy(TopN topN, Expression descending) {
    Map<String, Expression> columns = Project.identity(topN.rowType());
    String name = new HiddenNames(columns.keySet()).next("order");
    columns.put(name, descending);
    List<SortKey> keys = List.of(new SortKey(name, true, false));
    return new TopN(
        Project.of(topN.input(), columns), topN.partition(), keys, topN.count(), topN.step());
  }

  private String onTable(String kind, Optional<Closing> closing, PlanNode node) {
    return closing.isPresent()
        ? job.onTable(
            "window-" + kind,
            "it keeps groups until watermarks pass " + closing.get().column(),
            node.describe())
        : job.onTable(kind, "it keeps its groups up to date", node.describe());
  }

  ChunkStream limit(Limit limit) {
    if (!job.isBounded(limit) && limit.count() > 0 && job.analysis.of(limit).isUpdating()) {
      return streams.apply(ranked(limit.input(), limit));
    }
    ChunkStream input = streams.apply(limit.input());
    if (limit.count() > 0) {
      input = job.finalRows(input);
    }
    String uid = job.compiled("limit", limit.describe());
    var kept =
        input
            .chunks()
            .transform(
                uid,
                new ChunkTypeInfo(limit.rowType()),
                new LimitOperator(limit.offset(), limit.end()))
            .uid(uid)
            .forceNonParallel();
    return new ChunkStream(kept, limit.rowType(), false);
  }

  /** Returns a limit on updating rows as a top-N, in the order that those rows have. */
  private static PlanNode ranked(PlanNode input, Limit limit) {
    if (input instanceof Project project) {
      return project.withInputs(List.of(ranked(project.input(), limit)));
    }
    return new TopN(input, List.of(), orderOf(input, limit), limit.count(), limit.step());
  }

  private static List<SortKey> orderOf(PlanNode node, Limit limit) {
    if (node instanceof TopN top) {
      return top.partition().isEmpty() ? top.keys() : List.of();
    }
    if (!StatelessSteps.isOne(node) && !(node instanceof Limit)) {
      return List.of();
    }
    List<SortKey> keys = orderOf(node.inputs().get(0), limit);
    if (node instanceof Project project && !keys.isEmpty()) {
      return keys.stream().map(key -> renamed(key, project, limit)).toList();
    }
    return keys;
  }

  private static SortKey renamed(SortKey key, Project project, Limit limit) {
    int position =
        project.expressions().indexOf(ColumnRef.of(project.input().rowType().field(key.column())));
    if (position < 0) {
      throw new PlanException(
          limit.step()
              + " cannot keep the first of rows that update, because the column that orders them"
              + " is gone. Use topN.");
    }
    return new SortKey(
        project.rowType().field(position).name(), key.descending(), key.nullsFirst());
  }
}
