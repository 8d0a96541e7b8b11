package dev.typeframe.flink.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.Vector;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.RowType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The watermarks of the partitions whose rows pass through one task. */
public final class PartitionTimes implements Serializable {
  /** Says which partition a row is from; see {@link #origin}. */
  public static final Field ORIGIN = new Field("typeframe$origin", DataType.list(DataType.LONG));

  /** The watermark that a row's partition had before it. */
  public static final Field OWN_WATERMARK = new Field("typeframe$watermark", DataType.LONG);

  private static final long serialVersionUID = 1L;
  private static final int FIRST_BEHIND = 3;

  private static final class Partition implements Serializable {
    private static final long serialVersionUID = 1L;

    private long watermark = Long.MIN_VALUE;
    private boolean justHeard = true;
    private long lastHeard;
  }

  private final Map<Long, List<Partition>> byReader = new HashMap<>();
  private final List<Partition> all = new ArrayList<>();

  private final boolean updating;
  private final int origins;
  private final int ownWatermarks;

  /**
   * Takes rows with both hidden columns.
   *
   * @param readers how many of the source's tasks send rows here; none if just this task's own does
   */
  public PartitionTimes(RowType columns, boolean updating, int readers) {
    this.updating = updating;
    this.origins = columns.indexOf(ORIGIN.name());
    this.ownWatermarks = columns.indexOf(OWN_WATERMARK.name());
    for (long reader = 0; reader < readers; reader++) {
      partitionsOf(reader, 1);
    }
  }

  /**
   * Returns the value of {@link #ORIGIN}. It also tells of the reader's other partitions, since one
   * that has not had its turn yet must hold the watermark back.
   *
   * @param own the row's partition, counting those of its reader
   * @param behind those that have rows waiting, and so are not silent
   */
  public static List<Long> origin(long reader, long partitions, long own, List<Long> behind) {
    return Stream.concat(Stream.of(reader, partitions, own), behind.stream()).toList();
  }

  /**
   * Moves each partition's watermark along its rows, and returns them with that filled in. Rows
   * that can be taken back stay as they are, since a retraction must equal its row.
   */
  @SuppressWarnings("ReferenceEquality") // A reader gives a run of rows one origin.
  Chunk follow(Chunk chunk, int timeColumn, long delay) {
    Vector own = new Vector(DataType.LONG, chunk.size);
    for (int row = 0; row < chunk.size; ) {
      if (updating && !ChunkStream.adds(ChunkStream.kind(chunk, row))) {
        row++;
        continue;
      }
      Object origin = requireNonNull(chunk.vectors[origins].objects[row]);
      Partition partition = hear((List<?>) origin);
      for (; row < chunk.size && chunk.vectors[origins].objects[row] == origin; row++) {
        own.longs[row] = partition.watermark;
        long time = EventTimes.millis(chunk.vectors[timeColumn].objects[row]);
        partition.watermark = Math.max(partition.watermark, time - delay - 1);
      }
    }
    return updating ? chunk : Chunks.replacing(chunk, ownWatermarks, own);
  }

  /** Returns the partition of a row's origin, and takes note of those that are not silent. */
  private Partition hear(List<?> origin) {
    List<Partition> partitions = partitionsOf((Long) origin.get(0), (Long) origin.get(1));
    for (int i = FIRST_BEHIND - 1; i < origin.size(); i++) {
      partitions.get(((Long) origin.get(i)).intValue()).justHeard = true;
    }
    return partitions.get(((Long) origin.get(FIRST_BEHIND - 1)).intValue());
  }

  private List<Partition> partitionsOf(long reader, long count) {
    List<Partition> partitions = byReader.computeIfAbsent(reader, unknown -> new ArrayList<>());
    while (partitions.size() < count) {
      Partition added = new Partition();
      partitions.add(added);
      all.add(added);
    }
    return partitions;
  }

  /** Returns the least watermark of those that are not silent, or else the greatest of all. */
  long watermark(long now, long idleTimeout) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (Partition partition : all) {
      if (partition.justHeard) {
        partition.justHeard = false;
        partition.lastHeard = now;
      }
      if (now - partition.lastHeard < idleTimeout) {
        least = Math.min(least, partition.watermark);
      }
      greatest = Math.max(greatest, partition.watermark);
    }
    return Math.min(least, greatest);
  }
}
