package dev.typeframe.flink.internal.bridge;

import dev.typeframe.Change;
import dev.typeframe.ChangeKind;
import dev.typeframe.RecordSchema;
import dev.typeframe.error.PlanException;
import dev.typeframe.flink.internal.lowering.FlinkEngine;
import dev.typeframe.flink.internal.records.ChangeSerializer;
import dev.typeframe.flink.internal.records.RecordSerializer;
import dev.typeframe.flink.internal.stream.ChunkStream;
import dev.typeframe.flink.internal.stream.Uids;
import dev.typeframe.internal.frame.Relation;
import dev.typeframe.internal.plan.PlanNode;
import dev.typeframe.internal.plan.UserStep;
import dev.typeframe.internal.source.Source;
import dev.typeframe.types.DataType;
import dev.typeframe.types.RowType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.flink.api.common.BatchShuffleMode;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.internal.TableImpl;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.RowUtils;
import org.jspecify.annotations.Nullable;

/** Joins one session's frames to the program on its environment. */
public final class Bridge {
  private final FlinkEngine engine;
  private final Caller caller;
  private @Nullable StreamTableEnvironment ownTables;

  public Bridge(FlinkEngine engine, StreamExecutionEnvironment environment) {
    this.engine = engine;
    this.caller = new Caller(environment);
  }

  /** Returns the session's table environment. The first call loads Flink's planner. */
  public synchronized StreamTableEnvironment tables() {
    if (ownTables == null) {
      ownTables = StreamTableEnvironment.create(inOneMode().environment());
      ownTables.getConfig().setLocalTimeZone(engine.zone());
    }
    return ownTables;
  }

  public <R> Source records(RecordSchema<R, ?> schema, DataStream<R> records) {
    return RecordSource.ofRecords(ownerOf(records), schema, records);
  }

  public <R> Source changes(RecordSchema<R, ?> schema, DataStream<Change<R>> changes) {
    return RecordSource.ofChanges(ownerOf(changes), schema, changes);
  }

  /** With a time, the elements' timestamps become one more column of that name. */
  public Source rows(DataStream<?> rows, @Nullable String time) {
    var schema = org.apache.flink.table.api.Schema.newBuilder();
    if (time != null) {
      schema
          .columnByMetadata(time, DataTypes.TIMESTAMP_LTZ(3).notNull(), "rowtime")
          .watermark(time, Expressions.sourceWatermark());
    }
    return throughTable(rows, tables -> tables.fromDataStream(rows, schema.build()));
  }

  public Source changedRows(DataStream<org.apache.flink.types.Row> changes, List<String> key) {
    return throughTable(
        changes,
        tables ->
            key.isEmpty()
                ? tables.fromChangelogStream(changes)
                : tables.fromChangelogStream(
                    changes,
                    org.apache.flink.table.api.Schema.newBuilder().primaryKey(key).build(),
                    ChangelogMode.upsert()));
  }

  private Source throughTable(
      DataStream<?> stream, Function<StreamTableEnvironment, Table> conversion) {
    ownerOf(stream);
    if (stream.getType() instanceof GenericTypeInfo) {
      throw new PlanException(
          UserStep.capture()
              + " cannot see the columns of the stream's type; give it one with"
              + " returns(Types.ROW_NAMED(...)), or pass a record's SCHEMA.");
    }
    return table(CallerTables.planning(UserStep.capture(), () -> conversion.apply(tables())), null);
  }

  /** Takes the columns that are wanted, or else all. */
  public Source table(Table table, @Nullable RowType wanted) {
    return new TableSource(
        CallerTables.of(caller, ((TableImpl) table).getTableEnvironment()), table, wanted);
  }

  public <R> DataStream<R> toRecords(Relation frame, RecordSchema<R, ?> schema) {
    return attach(
        frame,
        false,
        (chunk, row, kind) -> schema.decode(chunk, row),
        RecordSerializer.typeOf(schema));
  }

  public <R> DataStream<Change<R>> toChanges(Relation frame, RecordSchema<R, ?> schema) {
    ChangeKind[] kinds = ChangeKind.values();
    return attach(
        frame,
        true,
        (chunk, row, kind) -> new Change<>(kinds[kind.toByteValue()], schema.decode(chunk, row)),
        ChangeSerializer.typeOf(schema));
  }

  public DataStream<org.apache.flink.types.Row> toRows(Relation frame, boolean withChanges) {
    RowType columns = frame.rowType();
    var type = TableTypes.flinkRow(columns, Optional.empty());
    Cell[] cells = Cell.of(columns, type.getLogicalType().getChildren());
    LinkedHashMap<String, Integer> positions = new LinkedHashMap<>();
    columns.names().forEach(name -> positions.put(name, positions.size()));
    Outlet<org.apache.flink.types.Row> outlet =
        (chunk, row, kind) -> {
          @Nullable Object[] values = new Object[cells.length];
          for (int i = 0; i < cells.length; i++) {
            values[i] = cells[i].toRow(chunk.vectors[i], row);
          }
          return RowUtils.createRowWithNamedPositions(kind, values, positions);
        };
    return attach(frame, withChanges, outlet, ExternalTypeInfo.of(type));
  }

  @SuppressWarnings("unchecked") // Flink goes by the stream's type information, not by its class.
  public Table toTable(Relation frame, StreamTableEnvironment tables) {
    CallerTables.of(caller, tables);
    RowType columns = frame.rowType();
    Optional<String> time = eventTime(frame);
    LogicalType type = TableTypes.flinkRow(columns, time).getLogicalType();
    Cell[] cells = Cell.of(columns, type.getChildren());
    Outlet<RowData> outlet =
        (chunk, row, kind) -> {
          GenericRowData values = new GenericRowData(kind, cells.length);
          for (int i = 0; i < cells.length; i++) {
            values.setField(i, cells[i].toRowData(chunk.vectors[i], row));
          }
          return values;
        };
    var schema = org.apache.flink.table.api.Schema.newBuilder();
    time.ifPresent(column -> schema.watermark(column, Expressions.sourceWatermark()));
    List<String> key = frame.traits().primaryKey();
    if (!key.isEmpty() && columns.select(key).types().stream().noneMatch(DataType::isNullable)) {
      schema.primaryKey(key);
    }
    boolean updates = frame.traits().isUpdating() && !frame.traits().isBounded();
    DataStream<?> rows = attach(frame, updates, outlet, InternalTypeInfo.of(type));
    return tables.fromChangelogStream(
        (DataStream<org.apache.flink.types.Row>) rows,
        schema.build(),
        updates ? ChangelogMode.all() : ChangelogMode.insertOnly());
  }

  /** Adds a frame's steps to the caller's job. */
  private <T> DataStream<T> attach(
      Relation frame, boolean withChanges, Outlet<T> outlet, TypeInformation<T> type) {
    StreamExecutionEnvironment environment = inOneMode().environment();
    requireFit(frame);
    if (withChanges) {
      frame.traits().requireReadable();
    } else {
      frame.traits().requireAppendOnly();
    }
    Optional<String> eventTime = eventTime(frame);
    Optional<KeptTimestamps> kept =
        eventTime.isPresent() ? Optional.empty() : KeptTimestamps.of(frame.plan());
    PlanNode plan = kept.map(KeptTimestamps::plan).orElse(frame.plan());
    Optional<String> time = kept.map(KeptTimestamps::column).or(() -> eventTime);
    // The steps are made on an environment with a job's settings, which knows the names in use.
    Transformation<T> result =
        engine.inspect(
            job -> {
              environment.getTransformations().forEach(job::addOperator);
              ChunkStream rows = engine.lower(job, plan, withChanges);
              return FromChunks.of(rows, outlet, type, time, new Uids(job).next("out"));
            });
    environment.addOperator(result);
    return new DataStream<>(environment, result);
  }

  private void requireFit(Relation frame) {
    if (!frame.engine().equals(engine)) {
      throw new PlanException(
          UserStep.capture() + " got a frame of another session; call it on that session.");
    }
    if (caller.mode() != RuntimeExecutionMode.BATCH) {
      return;
    }
    if (frame.streams()) {
      throw new PlanException(
          UserStep.capture()
              + " has input that is unbounded or updates, but the environment is in BATCH mode;"
              + " set it to STREAMING.");
    }
    // A join reads one input before the other, which could deadlock if a running task fed both.
    if (caller.environment().getConfiguration().get(ExecutionOptions.BATCH_SHUFFLE_MODE)
        != BatchShuffleMode.ALL_EXCHANGES_BLOCKING) {
      throw new PlanException(
          UserStep.capture()
              + " needs blocking shuffles in BATCH mode; leave execution.batch-shuffle-mode unset.");
    }
  }

  /** In batch mode no row is late, so no step keeps a column from being event time. */
  private static Optional<String> eventTime(Relation frame) {
    return frame.streams()
        ? frame.traits().eventTimes().stream().findFirst()
        : frame
            .traits()
            .declaredTime()
            .filter(name -> !frame.rowType().field(name).type().isNullable());
  }

  private Caller inOneMode() {
    if (caller.mode() == RuntimeExecutionMode.AUTOMATIC) {
      throw new PlanException(
          UserStep.capture()
              + " must know the job's mode now; set the environment to BATCH or STREAMING in place"
              + " of AUTOMATIC.");
    }
    return caller;
  }

  private Caller ownerOf(DataStream<?> stream) {
    if (!stream.getExecutionEnvironment().equals(caller.environment())) {
      throw new PlanException(
          UserStep.capture()
              + " got a stream of another environment; use"
              + " FlinkSession.of(stream.getExecutionEnvironment()).");
    }
    return caller;
  }
}
