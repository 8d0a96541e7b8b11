package dev.typeframe.usage.random;

import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.rank;
import static java.util.stream.Collectors.joining;

import dev.typeframe.DataFrame;
import dev.typeframe.JoinType;
import dev.typeframe.Late;
import dev.typeframe.expr.Column;
import dev.typeframe.expr.Expr;
import dev.typeframe.expr.OverWindow;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.flink.internal.stream.Feed;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.Kind;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes pipelines on event time from a seed. Between steps the columns are an event time, a key and
 * a value. Rows come out of order, but never by more than their delay, so none may be late.
 */
final class EventPlanGenerator {
  /** Times count microseconds, as DuckDB's do. */
  private static final long SECOND = 1_000_000;

  /** Every window's size divides it, and every time is within it of the epoch. */
  private static final long SPAN = 360 * SECOND;

  private static final int MOST_ROWS = 300;
  private static final List<Long> GAPS = List.of(0L, 1L, 999L, SECOND / 2, SECOND, 3 * SECOND);
  private static final List<JoinType> KEEP_LEFT_TIME = List.of(JoinType.INNER, JoinType.LEFT);

  // The positions of columns. Windows append the last three.
  private static final int TIME = 0;
  private static final int KEY = 1;
  private static final int VALUE = 2;
  private static final int START = 3;
  private static final int END = 4;
  private static final int WINDOW_TIME = 5;

  private final FlinkSession session;
  private final int partitions;
  private final Script script;
  private final Dice dice;
  private final DataType timeType;

  /** The inputs are streams with so many partitions, or in memory if that is zero. */
  EventPlanGenerator(FlinkSession session, int partitions, Script script, Dice dice) {
    this.session = session;
    this.partitions = partitions;
    this.script = script;
    this.dice = dice;
    this.timeType = dice.pick(List.of(DataType.INSTANT, DataType.DATE_TIME));
  }

  RandomPlan plan() {
    Table events = events(false);
    for (int left = dice.below(3); left > 0; left--) {
      events = step(events);
    }
    Table result =
        switch (events.rows() > MOST_ROWS ? 0 : dice.below(6)) {
          case 0 -> anyAggregates(events);
          case 1 -> windowJoin(events, dice.pick(JoinGenerator.TYPES));
          case 2 -> intervalJoin(events, dice.pick(JoinGenerator.TYPES));
          case 3 -> new PlanGenerator(session, script, dice).step(events, 1);
          default -> step(events);
        };
    return new RandomPlan(result, false);
  }

  private Table step(Table input) {
    return switch (input.rows() > MOST_ROWS ? 0 : dice.below(9)) {
      case 0, 1 -> sums(input);
      case 2 -> top(input);
      case 3 -> paired(intervalJoin(input, dice.pick(KEEP_LEFT_TIME)), TIME);
      case 4 -> paired(windowJoin(input, dice.pick(KEEP_LEFT_TIME)), WINDOW_TIME);
      case 5, 6 -> over(input);
      case 7 -> paired(asOfJoin(input), TIME);
      default -> union(input);
    };
  }

  private record Event(long time, long arrival, Integer key, Long value) {}

  /** Versions have a primary key, and no two share a time. */
  private Table events(boolean versions) {
    long delay = dice.below(4) * SECOND;
    List<Event> events = new ArrayList<>();
    long time = -dice.below(12) * SECOND;
    for (int left = dice.between(5, 40); left > 0; left--) {
      time += Math.max(dice.pick(GAPS), versions ? 1 : 0);
      events.add(
          new Event(
              time,
              time + delay * dice.below(5) / 4,
              !versions && dice.oneIn(6) ? null : dice.below(3),
              dice.oneIn(6) ? null : (long) dice.between(-5, 20)));
    }
    events.sort(Comparator.comparingLong(Event::arrival).thenComparingLong(event -> -event.time()));
    RowType schema =
        RowType.of(
            new Field(script.newName(), timeType),
            new Field(script.newName(), DataType.INT.withNullable(!versions)),
            new Field(script.newName(), DataType.LONG.orNull()));
    DataFrame frame =
        source(schema, events)
            .withEventTime(
                schema.field(TIME).name(), micros(delay), Late.FAIL, Duration.ofHours(1));
    return script.step(
        versions ? frame.withPrimaryKey(schema.field(KEY).name()) : frame,
        "VALUES %s",
        events.stream()
            .map(it -> "(make_timestamp(%s), %s, %s)".formatted(it.time(), it.key(), it.value()))
            .collect(joining(", ")));
  }

  private DataFrame source(RowType schema, List<Event> events) {
    List<Row> rows = new ArrayList<>();
    for (Event event : events) {
      Instant at = Instant.EPOCH.plus(micros(event.time()));
      Object time =
          timeType.kind() == Kind.INSTANT ? at : LocalDateTime.ofInstant(at, ZoneOffset.UTC);
      rows.add(Row.of(time, event.key(), event.value()));
    }
    if (partitions == 0) {
      return session.fromRows(schema, rows);
    }
    Feed feed = Feed.bounded(schema, partitions);
    for (int i = 0; i < rows.size(); i++) {
      feed.send(i / 3 % partitions, rows.get(i).values().toArray());
    }
    return feed.frame(session);
  }

  private static Duration micros(long count) {
    return Duration.of(count, ChronoUnit.MICROS);
  }

  private enum Shape {
    TUMBLE,
    HOP,
    CUMULATE,
    SESSION
  }

  private record Windows(Shape shape, long step, long size) {
    /** The columns that name a window. A session is closed by its time. */
    List<Integer> columns() {
      return shape == Shape.SESSION ? List.of(START, END, WINDOW_TIME) : List.of(START, END);
    }
  }

  private Windows windows() {
    Shape shape = dice.pick(List.of(Shape.values()));
    long step = dice.between(1, 3) * SECOND;
    return switch (shape) {
      case TUMBLE, SESSION -> new Windows(shape, step, step);
      case HOP -> new Windows(shape, step, dice.between(3, 6) * SECOND);
      case CUMULATE -> new Windows(shape, step, step * dice.between(2, 3));
    };
  }

  private Table assign(Table input, Windows windows) {
    DataFrame rows = input.frame();
    Column time = column(input, TIME);
    Duration step = micros(windows.step());
    Duration size = micros(windows.size());
    Table assigned =
        script.step(
            switch (windows.shape()) {
              case TUMBLE -> rows.tumble(time, size);
              case HOP -> rows.hop(time, step, size);
              case CUMULATE -> rows.cumulate(time, step, size);
              case SESSION -> rows.session(time, size, List.of(column(input, KEY)));
            },
            "SELECT c0, c1, c2, make_timestamp(s), make_timestamp(e),"
                + " make_timestamp((e - 1 + %1$s) // 1000 * 1000 - %1$s) FROM (%2$s)",
            SPAN,
            bounds("(SELECT *, epoch_us(c0) AS t FROM " + input.name() + ")", windows));
    return script.select(assigned, assigned.columns());
  }

  /** Returns the query that gives each row once per window, with the start s and the end e. */
  private static String bounds(String rows, Windows windows) {
    String query =
        switch (windows.shape()) {
          case TUMBLE, HOP ->
              "SELECT *, s + {size} AS e FROM {rows}, range(-{span}, {span}, {step}) r(s)"
                  + " WHERE s <= t AND t < s + {size}";
          case CUMULATE ->
              "SELECT *, (e - 1 + {span}) // {size} * {size} - {span} AS s"
                  + " FROM {rows}, range({step} - {span}, {span}, {step}) r(e) WHERE s <= t AND t < e";
          case SESSION ->
              "SELECT *, min(t) OVER burst AS s, max(t) OVER burst + {size} AS e FROM"
                  + " (SELECT *, count(*) FILTER (opens) OVER (PARTITION BY c1 ORDER BY t) AS n FROM"
                  + " (SELECT *, t - lag(t) OVER (PARTITION BY c1 ORDER BY t) >= {size} AS opens"
                  + " FROM {rows})) WINDOW burst AS (PARTITION BY c1, n)";
        };
    return query
        .replace("{rows}", rows)
        .replace("{span}", Long.toString(SPAN))
        .replace("{step}", Long.toString(windows.step()))
        .replace("{size}", Long.toString(windows.size()));
  }

  private Table sums(Table input) {
    Table rows = assign(input, windows());
    Operand value = rows.columns().get(VALUE);
    Operand sum = new Operand(value.column().sum(), "sum(" + value + ")", value.type());
    return aggregate(rows, List.of(WINDOW_TIME, KEY), List.of(sum));
  }

  private Table anyAggregates(Table input) {
    Windows windows = windows();
    Table rows = assign(input, windows);
    AggregateGenerator generator = new AggregateGenerator(dice, rows.frame(), expressions(rows));
    return aggregate(rows, windows.columns(), Stream.generate(generator::next).limit(4).toList());
  }

  private Table aggregate(Table rows, List<Integer> positions, List<Operand> outputs) {
    List<Operand> keys = positions.stream().map(rows.columns()::get).toList();
    return script.step(
        rows.frame().groupBy(script.named(keys)).agg(script.named(outputs)),
        "SELECT %1$s, %2$s FROM %3$s GROUP BY %1$s",
        Script.list(keys),
        Script.list(outputs),
        rows.name());
  }

  private Table top(Table input) {
    Windows windows = windows();
    Table rows = assign(input, windows);
    List<Operand> partition = windows.columns().stream().map(rows.columns()::get).toList();
    int count = dice.between(1, 2);
    Table top =
        script.step(
            rows.frame()
                .topN(
                    count,
                    List.of(column(rows, VALUE).desc(), column(rows, KEY)),
                    partition.stream().map(Operand::column).toList()),
            "FROM %s QUALIFY row_number() OVER (PARTITION BY %s ORDER BY c2 DESC NULLS LAST, c1) <= %s",
            rows.name(),
            Script.list(partition),
            count);
    return script.select(top, Stream.of(WINDOW_TIME, KEY, VALUE).map(top.columns()::get).toList());
  }

  private Table windowJoin(Table input, JoinType type) {
    Windows windows = windows();
    Table left = assign(input, windows);
    Table right = assign(dice.oneIn(3) ? input : events(false), windows);
    return join(left, right, type, windows.columns().stream().map(at -> equal(left, right, at)));
  }

  private Table intervalJoin(Table left, JoinType type) {
    Table right = dice.oneIn(3) ? script.select(left, left.columns()) : events(false);
    long lower = dice.between(-3, 1) * SECOND + dice.below(2);
    long upper = lower + dice.pick(GAPS);
    Operand between =
        new Operand(
            column(right, TIME)
                .between(
                    column(left, TIME).plus(micros(lower)), column(left, TIME).plus(micros(upper))),
            "epoch_us(%s.c0) - epoch_us(%s.c0) BETWEEN %s AND %s"
                .formatted(right.name(), left.name(), lower, upper),
            DataType.BOOLEAN);
    return join(left, right, type, Stream.of(between));
  }

  private Table join(Table left, Table right, JoinType type, Stream<Operand> times) {
    JoinGenerator joins = new JoinGenerator(dice, script, left, right, type);
    List<Operand> tests = new ArrayList<>(times.toList());
    if (!dice.oneIn(3)) {
      tests.add(equal(left, right, KEY));
    }
    if (dice.oneIn(3)) {
      tests.add(
          new Operand(
              column(left, VALUE).le(column(right, VALUE)),
              left.name() + ".c2 <= " + right.name() + ".c2",
              DataType.BOOLEAN));
    }
    return joins.onCondition(tests.stream().reduce(joins::and).orElseThrow());
  }

  private static Operand equal(Table left, Table right, int position) {
    return new Operand(
        column(left, position).eq(column(right, position)),
        left.columns().get(position) + " = " + right.columns().get(position),
        DataType.BOOLEAN);
  }

  private Table asOfJoin(Table left) {
    Table versions = events(true);
    JoinType type = dice.pick(KEEP_LEFT_TIME);
    return script.step(
        left.frame()
            .joinAsOf(
                versions.frame(),
                type,
                column(left, TIME),
                List.of(column(left, KEY)),
                List.of(column(versions, KEY))),
        "FROM %s a ASOF %s JOIN %s b ON a.c1 = b.c1 AND a.c0 >= b.c0",
        left.name(),
        type,
        versions.name());
  }

  /** Makes events of joined rows, whose sides have equally many columns. */
  private Table paired(Table joined, int time) {
    List<Operand> columns = joined.columns();
    Operand own = columns.get(VALUE);
    Operand other = columns.get(columns.size() / 2 + VALUE);
    Operand both =
        expressions(joined)
            .make(
                own.column().plus(other.column().orElse(100)),
                "%s + coalesce(%s, 100)",
                own,
                other);
    return script.select(joined, List.of(columns.get(time), columns.get(KEY), both));
  }

  private record OverCall(Expr<?, ?> value, String sql) {}

  /** Frames of rows are ordered by every column, so that only equal rows tie. */
  private Table over(Table input) {
    Column value = column(input, VALUE);
    OverWindow<Object> perKey = OverWindow.allRows().partitionBy(column(input, KEY));
    OverWindow<Object> byTime = perKey.orderBy(column(input, TIME));
    OverWindow<Object> byAll = perKey.orderBy(column(input, TIME), value);
    long distance = dice.pick(GAPS);
    int rows = dice.between(1, 3);
    OverCall function =
        dice.pick(
            List.of(
                new OverCall(value.sum().over(byTime), "sum(c2) OVER (by_time)"),
                new OverCall(rank().over(byTime), "rank() OVER (by_time)"),
                new OverCall(
                    count().over(byTime.range(micros(distance))),
                    "count(*) OVER (by_time RANGE " + distance + " PRECEDING)"),
                new OverCall(
                    value.max().over(byAll.rows(rows)),
                    "max(c2) OVER (by_all ROWS " + rows + " PRECEDING)"),
                new OverCall(value.lag().over(byAll), "lag(c2) OVER (by_all)")));
    return script.step(
        input.frame().withColumn(input.frame().columns().get(VALUE), function.value()),
        "SELECT c0, c1, %s FROM %s WINDOW by_time AS (PARTITION BY c1 ORDER BY epoch_us(c0)),"
            + " by_all AS (PARTITION BY c1 ORDER BY c0, c2)",
        function.sql(),
        input.name());
  }

  private Table union(Table input) {
    Table more = events(false);
    Operand condition = expressions(more).condition(1);
    Table kept =
        script.step(
            more.frame().filter(condition.column()), "FROM %s WHERE %s", more.name(), condition);
    return script.step(
        input.frame().unionAll(kept.frame()),
        "FROM %s UNION ALL FROM %s",
        input.name(),
        kept.name());
  }

  private ExpressionGenerator expressions(Table table) {
    return new ExpressionGenerator(dice, table.frame(), table.columns());
  }

  private static Column column(Table table, int position) {
    return table.columns().get(position).column();
  }
}
