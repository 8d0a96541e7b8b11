package dev.typeframe.flink.internal.stream;

/** A source whose tasks each read several partitions, which keep their own time. */
public interface PartitionedSource extends StreamSource {
  /** Returns this source with one more column, {@link PartitionTimes#ORIGIN}. */
  PartitionedSource withOrigins();
}
