package dev.typeframe.flink;

import dev.typeframe.Change;
import dev.typeframe.RecordSchema;
import dev.typeframe.error.PlanException;
import dev.typeframe.internal.message.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Streams by name, on their way into or out of a {@link DataFrameTransform}. Immutable. */
public final class NamedStreams {
  private final Map<String, DataStream<?>> streams;

  private NamedStreams(Map<String, DataStream<?>> streams) {
    this.streams = streams;
  }

  /** Returns these streams. */
  public static NamedStreams of(Map<String, ? extends DataStream<?>> streams) {
    return new NamedStreams(new TreeMap<>(Map.copyOf(streams)));
  }

  /** Returns the names, sorted. */
  public List<String> names() {
    return List.copyOf(streams.keySet());
  }

  /**
   * Returns a stream.
   *
   * @throws PlanException if none has the name
   */
  public DataStream<?> get(String name) {
    DataStream<?> stream = streams.get(name);
    if (stream == null) {
      throw new PlanException(Suggestions.unknown("stream", name, names()));
    }
    return stream;
  }

  /**
   * Returns a stream whose elements are of a class, such as a record's or {@code Batch}.
   *
   * @throws PlanException if none has the name, or its elements are of another class
   */
  @SuppressWarnings("unchecked") // Checked as far as classes go.
  public <T> DataStream<T> get(String name, Class<T> elements) {
    Class<?> actual = get(name).getType().getTypeClass();
    if (!actual.equals(elements)) {
      throw new PlanException(
          "Stream '%s' holds %s, not %s."
              .formatted(name, actual.getSimpleName(), elements.getSimpleName()));
    }
    return (DataStream<T>) get(name);
  }

  /** Like {@link #get(String, Class)}, for a stream of changes to records. */
  @SuppressWarnings("unchecked") // The stream's type says so.
  public <R> DataStream<Change<R>> changes(String name, RecordSchema<R, ?> schema) {
    if (!get(name).getType().equals(RecordTypes.changesOf(schema))) {
      throw new PlanException(
          "Stream '%s' holds no changes to %s."
              .formatted(name, schema.recordClass().getSimpleName()));
    }
    return (DataStream<Change<R>>) get(name);
  }

  /** Returns the streams of these names, and refuses any other. */
  List<DataStream<?>> exactly(List<String> wanted) {
    for (String name : names()) {
      if (!wanted.contains(name)) {
        throw new PlanException(Suggestions.unknown("input", name, wanted));
      }
    }
    return wanted.stream().<DataStream<?>>map(this::get).toList();
  }
}
