package dev.typeframe.benchmarks.flink;

import dev.typeframe.benchmarks.streams.Digest;
import dev.typeframe.benchmarks.streams.DigestSink;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.data.util.RowDataUtil;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;

/** A table that takes any changelog into a digest, less the undetermined columns. */
record DigestTable(RowType columns, Set<String> undetermined) implements DynamicTableSink {
  @Override
  public ChangelogMode getChangelogMode(ChangelogMode requested) {
    return requested.containsOnly(RowKind.INSERT) ? requested : ChangelogMode.all();
  }

  @Override
  public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
    int[] positions =
        IntStream.range(0, columns.getFieldCount())
            .filter(i -> !undetermined.contains(columns.getFieldNames().get(i)))
            .toArray();
    return SinkV2Provider.of(new DigestSink<>(new Rows(columns, positions)));
  }

  @Override
  public DynamicTableSink copy() {
    return this;
  }

  @Override
  public String asSummaryString() {
    return "Digest";
  }

  private static final class Rows implements DigestSink.Reader<RowData> {
    private static final long serialVersionUID = 1L;

    private final LogicalType[] types;
    private final int[] positions;

    Rows(RowType columns, int[] positions) {
      this.types = columns.getChildren().toArray(LogicalType[]::new);
      this.positions = positions;
    }

    @Override
    public boolean adds(RowData change) {
      return RowDataUtil.isAccumulateMsg(change);
    }

    @Override
    public long hash(RowData row) {
      long hash = 0;
      for (int position : positions) {
        hash = Digest.mix(hash, row.isNullAt(position) ? Digest.NULL : cell(row, position));
      }
      return hash;
    }

    private long cell(RowData row, int position) {
      return switch (types[position].getTypeRoot()) {
        case BIGINT -> row.getLong(position);
        case INTEGER -> row.getInt(position);
        case CHAR, VARCHAR -> text((BinaryStringData) row.getString(position));
        case DECIMAL -> decimal(row, position, (DecimalType) types[position]);
        default -> row.getTimestamp(position, 3).getMillisecond();
      };
    }

    private static long decimal(RowData row, int position, DecimalType type) {
      DecimalData value = row.getDecimal(position, type.getPrecision(), type.getScale());
      return value.isCompact() ? value.toUnscaledLong() : Digest.decimal(value.toBigDecimal());
    }

    /** Reads whichever form the text has. All of it is ASCII. */
    private static long text(BinaryStringData text) {
      if (text.getJavaObject() != null) {
        return Digest.text(text.getJavaObject());
      }
      int length = text.getSizeInBytes();
      return length == 0
          ? 0
          : Digest.text(length, text.byteAt(0), text.byteAt(length / 2), text.byteAt(length - 1));
    }
  }
}
