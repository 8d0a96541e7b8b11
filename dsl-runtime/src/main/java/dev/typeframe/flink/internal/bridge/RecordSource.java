package dev.typeframe.flink.internal.bridge;

import dev.typeframe.Change;
import dev.typeframe.EventTimeColumn;
import dev.typeframe.RecordSchema;
import dev.typeframe.flink.internal.stream.ChunkStream;
import dev.typeframe.flink.internal.stream.StreamSource;
import dev.typeframe.internal.codec.RecordAccess;
import dev.typeframe.types.DataType;
import dev.typeframe.types.RowType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.types.RowKind;

/** A stream of the caller's whose elements are records, or changes to records. */
final class RecordSource<R, T> implements StreamSource {
  private final Caller caller;
  private final RecordSchema<R, ?> schema;
  private final RowType rowType;
  private final DataStream<T> stream;
  private final Intake<T> intake;
  private final boolean updating;
  private final boolean bounded;
  private final Optional<String> eventTime;

  private RecordSource(
      Caller caller,
      RecordSchema<R, ?> schema,
      RowType rowType,
      DataStream<T> stream,
      Intake<T> intake,
      boolean updating) {
    this.caller = caller;
    this.schema = schema;
    this.rowType = rowType;
    this.stream = stream;
    this.intake = intake;
    this.updating = updating;
    this.bounded = Upstream.isBounded(stream.getTransformation());
    this.eventTime =
        schema
            .eventTime()
            .map(EventTimeColumn::name)
            .filter(column -> Upstream.hasWatermarks(stream.getTransformation()));
  }

  static <R> RecordSource<R, R> ofRecords(
      Caller caller, RecordSchema<R, ?> schema, DataStream<R> records) {
    RecordAccess<R> access = new RecordAccess<>(schema);
    Intake<R> intake =
        (chunk, record) -> {
          access.fillNextRow(chunk, record.getValue());
          return RowKind.INSERT;
        };
    return new RecordSource<>(caller, schema, schema.rowType(), records, intake, false);
  }

  @SuppressWarnings("EnumOrdinal") // The order is that of Flink's own kinds.
  static <R> RecordSource<R, Change<R>> ofChanges(
      Caller caller, RecordSchema<R, ?> schema, DataStream<Change<R>> changes) {
    RecordAccess<R> access = new RecordAccess<>(schema);
    Intake<Change<R>> intake =
        (chunk, element) -> {
          Change<R> change = element.getValue();
          access.fillNextRow(chunk, change.row());
          return RowKind.fromByteValue((byte) change.kind().ordinal());
        };
    return new RecordSource<>(caller, schema, schema.rowType(), changes, intake, true);
  }

  /** Returns this source with its elements' timestamps, as Flink holds them, in one more column. */
  RecordSource<R, T> withTimestamps(String column) {
    Intake<T> values = intake;
    int position = rowType.size();
    Intake<T> timed =
        (chunk, element) -> {
          chunk.vectors[position].longs[chunk.size] = element.getTimestamp();
          return values.fill(chunk, element);
        };
    return new RecordSource<>(
        caller, schema, rowType.with(column, DataType.LONG), stream, timed, updating);
  }

  @Override
  public RowType rowType() {
    return rowType;
  }

  @Override
  public String describe() {
    return (updating ? "changelog of " : "stream of ") + schema.recordClass().getSimpleName();
  }

  @Override
  public boolean isBounded() {
    return bounded;
  }

  @Override
  public boolean isUpdating() {
    return updating;
  }

  @Override
  public Optional<String> eventTime() {
    return eventTime;
  }

  @Override
  public List<Transformation<?>> borrowedSteps() {
    return List.of(stream.getTransformation());
  }

  @Override
  public ChunkStream open(StreamExecutionEnvironment job, RowType columns, String uid) {
    ChunkStream rows =
        ToChunks.of(
            caller.lend(stream.getTransformation(), job),
            intake,
            rowType,
            updating,
            eventTime,
            uid);
    if (updating && !schema.primaryKey().isEmpty()) {
      rows = Upserts.of(rows, schema, uid + "-latest");
    }
    if (columns.equals(rowType)) {
      return rows;
    }
    int[] positions =
        IntStream.concat(
                IntStream.of(rowType.positions(columns.names())),
                updating ? IntStream.of(rowType.size()) : IntStream.empty())
            .toArray();
    return rows.then(
        uid + "-columns", new StreamMap<>(chunk -> chunk.select(positions)), columns, updating);
  }
}
