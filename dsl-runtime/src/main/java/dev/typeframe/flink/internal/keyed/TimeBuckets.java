package dev.typeframe.flink.internal.keyed;

import static java.util.Objects.requireNonNull;

import dev.typeframe.flink.internal.io.ByteSink;
import dev.typeframe.flink.internal.io.RowCodec;
import dev.typeframe.flink.internal.stage.ChunkSink;
import dev.typeframe.flink.internal.stage.Footprint;
import dev.typeframe.internal.value.Chunk;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.api.java.tuple.Tuple2;
import org.jspecify.annotations.Nullable;

/**
 * Rows filed under the time at which they are wanted again, with no timer and no read per key. In
 * Flink's state a bucket is a numbered run of entries for each key group, each with many rows.
 */
public final class TimeBuckets implements KeyedStore.Cache {
  /** Keeps a key group's entries few, however many checkpoints a bucket lives through. */
  private static final int FEWEST_STORED_TO_MERGE = 8;

  private static final int FEWEST_ROWS_TO_MERGE = 16 * Chunk.ROWS;
  private static final int BYTES_PER_BUCKET = 400;

  /** The coarsest times of {@link #near} are about a minute apart. */
  private static final long COARSEST_STEP = 1 << 16;

  /** Makes rows fewer without changing what they mean. */
  public interface Merge {
    /** Returns a sink that passes the merged rows on when it is finished. */
    ChunkSink into(ChunkSink merged);
  }

  /** The entries that one key group has in a bucket. */
  private static final class Run {
    int first = Integer.MAX_VALUE;
    int end;
    int lengthAfterMerge;
  }

  private static final class Bucket {
    List<Chunk> unsaved = new ArrayList<>(1);
    final Map<Integer, Run> saved = new HashMap<>();
    long bytes;
    long rows;
    long rowsAfterMerge;
  }

  private final KeyedStore store;
  private final StateShape shape;
  private final Entries entries;
  private final RowCodec codec;
  private final Function<Chunk, int[]> groups;
  private final @Nullable Merge merge;
  private final NavigableMap<Long, Bucket> buckets = new TreeMap<>();
  private final Map<Long, Bucket> withUnsaved = new HashMap<>();
  private long bytes;

  /**
   * Opens the buckets, of rows with at least one column.
   *
   * @param groups gives the key group of each row
   * @param merge if there is one, rows lose their order, and a bucket grows only with its keys
   */
  public TimeBuckets(
      KeyedStore store, StateShape shape, Function<Chunk, int[]> groups, @Nullable Merge merge) {
    this.store = store;
    this.shape = shape;
    this.entries = store.entries(shape);
    this.codec = RowCodec.of(shape.columns());
    this.groups = groups;
    this.merge = merge;
    store.register(this);
    if (store.isRestored()) {
      try (Stream<Tuple2<Integer, EntryId>> ids = entries.ids()) {
        ids.forEach(place -> learn(place.f0, ByteSink.reading(place.f1.bytes)));
      }
    }
  }

  private void learn(int group, ByteBuffer id) {
    Bucket bucket = buckets.computeIfAbsent(ByteSink.getNumber(id), time -> new Bucket());
    Run run = bucket.saved.computeIfAbsent(group, unused -> new Run());
    int number = (int) ByteSink.getNumber(id);
    run.first = Math.min(run.first, number);
    run.end = Math.max(run.end, number + 1);
  }

  private static EntryId id(long time, int number) {
    ByteSink id = new ByteSink();
    id.putNumber(time);
    id.putNumber(number);
    return new EntryId(id.toArray());
  }

  /**
   * Returns where to file a row that is due at any millisecond, so that buckets stay few: the
   * further ahead, the rounder the time. A row that is taken before it is due is filed again.
   */
  public static long near(long due, long watermark) {
    if (due <= watermark) {
      return due;
    }
    long distance = due - watermark;
    long step = distance < 0 ? COARSEST_STEP : Math.min(COARSEST_STEP, distance / 2 + 1);
    return due & -Long.highestOneBit(step);
  }

  /** Files consecutive rows of a chunk. */
  public void add(long time, Chunk rows, int start, int count) {
    Bucket bucket = open(time);
    append(bucket, rows, start, count);
    if (bucket.rows > Math.max(FEWEST_ROWS_TO_MERGE, 4 * bucket.rowsAfterMerge)) {
      mergeUnsaved(bucket);
    }
  }

  /** Files rows that have just been merged. */
  public void addMerged(long time, Chunk rows) {
    Bucket bucket = open(time);
    append(bucket, rows, 0, rows.size);
    bucket.rowsAfterMerge += rows.size;
  }

  private Bucket open(long time) {
    Bucket bucket = withUnsaved.get(time);
    if (bucket == null) {
      bucket = buckets.computeIfAbsent(time, unused -> new Bucket());
      withUnsaved.put(time, bucket);
      grow(bucket, BYTES_PER_BUCKET);
    }
    return bucket;
  }

  private void append(Bucket bucket, Chunk rows, int start, int count) {
    List<Chunk> chunks = bucket.unsaved;
    if (chunks.isEmpty() || chunks.get(chunks.size() - 1).size + count > Chunk.ROWS) {
      chunks.add(new Chunk(shape.columns(), count));
    }
    chunks.get(chunks.size() - 1).append(rows, start, count);
    bucket.rows += count;
    grow(bucket, Footprint.withSpareArrays(rows, start, start + count));
  }

  private void grow(Bucket bucket, long more) {
    bucket.bytes += more;
    bytes += more;
  }

  private List<Chunk> takeUnsaved(Bucket bucket) {
    List<Chunk> chunks = bucket.unsaved;
    bucket.unsaved = new ArrayList<>(1);
    bucket.rows = 0;
    bucket.rowsAfterMerge = 0;
    grow(bucket, -bucket.bytes);
    return chunks;
  }

  private void mergeUnsaved(Bucket bucket) {
    if (merge != null && bucket.rows > bucket.rowsAfterMerge) {
      ChunkSink merging = merge.into(rows -> append(bucket, rows, 0, rows.size));
      takeUnsaved(bucket).forEach(merging::accept);
      merging.finish();
      bucket.rowsAfterMerge = bucket.rows;
    }
  }

  /** Returns whether some bucket's time is at or before a watermark. */
  public boolean isDue(long watermark) {
    return !buckets.isEmpty() && buckets.firstKey() <= watermark;
  }

  /** Returns the time of the earliest bucket, of which there must be one. */
  public long firstTime() {
    return buckets.firstKey();
  }

  /**
   * Removes a bucket, if there is one, and passes its rows on; those of one key in the order that
   * they came. The sink may file rows under other times and trim the store. It is not finished.
   */
  public void take(long time, ChunkSink sink) {
    Bucket bucket = buckets.remove(time);
    if (bucket != null) {
      withUnsaved.remove(time);
      List<Chunk> unsaved = takeUnsaved(bucket);
      bucket.saved.forEach((group, run) -> takeSaved(time, group, run, sink));
      unsaved.forEach(sink::accept);
    }
  }

  private void takeSaved(long time, int group, Run run, ChunkSink sink) {
    for (int end = run.end; run.first < end; run.first++) {
      EntryId id = id(time, run.first);
      Chunk rows = codec.readAll(requireNonNull(entries.get(group, id)).bytesFor(shape));
      entries.remove(group, id);
      sink.accept(rows);
    }
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public void save() {
    withUnsaved.forEach(this::save);
    withUnsaved.clear();
  }

  private void save(long time, Bucket bucket) {
    mergeUnsaved(bucket);
    Parts parts =
        new Parts(
            store.groupCount(),
            (group, rows) ->
                put(time, group, bucket.saved.computeIfAbsent(group, unused -> new Run()), rows));
    takeUnsaved(bucket).forEach(rows -> parts.deal(rows, groups.apply(rows)));
    parts.flush();
    if (merge != null) {
      bucket.saved.forEach((group, run) -> mergeSaved(time, group, run, merge));
    }
  }

  private void put(long time, int group, Run run, Chunk rows) {
    run.first = Math.min(run.first, run.end);
    entries.put(group, id(time, run.end++), codec.writeAll(rows), 0);
  }

  private void mergeSaved(long time, int group, Run run, Merge merge) {
    if (run.end - run.first > Math.max(FEWEST_STORED_TO_MERGE, 3 * run.lengthAfterMerge)) {
      ChunkSink merging = merge.into(rows -> put(time, group, run, rows));
      takeSaved(time, group, run, merging);
      merging.finish();
      run.lengthAfterMerge = run.end - run.first;
    }
  }

  @Override
  public void evict() {
    save();
  }
}
