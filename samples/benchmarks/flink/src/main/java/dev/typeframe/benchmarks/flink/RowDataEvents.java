package dev.typeframe.benchmarks.flink;

import dev.typeframe.benchmarks.streams.EventFormat;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.VarCharType;

/** Events as Flink SQL's internal rows, with text that is encoded already, so nothing converts. */
record RowDataEvents()
    implements EventFormat<RowData, RowData, RowData, StringData, TimestampData> {
  @Override
  public TypeInformation<RowData> personType() {
    return type("id", "name", "emailAddress", "creditCard", "city", "state", "dateTime", "extra");
  }

  @Override
  public TypeInformation<RowData> auctionType() {
    return type(
        "id",
        "itemName",
        "description",
        "initialBid",
        "reserve",
        "dateTime",
        "expires",
        "seller",
        "category",
        "extra");
  }

  @Override
  public TypeInformation<RowData> bidType() {
    return type("auction", "bidder", "price", "channel", "url", "dateTime", "extra");
  }

  @Override
  public StringData text(String text) {
    BinaryStringData both = BinaryStringData.fromString(text);
    both.ensureMaterialized();
    return both;
  }

  @Override
  public TimestampData time(long epochMillis) {
    return TimestampData.fromEpochMillis(epochMillis);
  }

  @Override
  public RowData person(
      long id,
      StringData name,
      StringData emailAddress,
      StringData creditCard,
      StringData city,
      StringData state,
      TimestampData dateTime,
      StringData extra) {
    return GenericRowData.of(id, name, emailAddress, creditCard, city, state, dateTime, extra);
  }

  @Override
  public RowData auction(
      long id,
      StringData itemName,
      StringData description,
      long initialBid,
      long reserve,
      TimestampData dateTime,
      TimestampData expires,
      long seller,
      long category,
      StringData extra) {
    return GenericRowData.of(
        id, itemName, description, initialBid, reserve, dateTime, expires, seller, category, extra);
  }

  @Override
  public RowData bid(
      long auction,
      long bidder,
      long price,
      StringData channel,
      StringData url,
      TimestampData dateTime,
      StringData extra) {
    return GenericRowData.of(auction, bidder, price, channel, url, dateTime, extra);
  }

  private static TypeInformation<RowData> type(String... columns) {
    return InternalTypeInfo.of(
        RowType.of(
            false,
            Stream.of(columns).map(RowDataEvents::columnType).toArray(LogicalType[]::new),
            columns));
  }

  private static LogicalType columnType(String column) {
    return switch (column) {
      case "id", "initialBid", "reserve", "seller", "category", "auction", "bidder", "price" ->
          new BigIntType(false);
      case "dateTime", "expires" -> new TimestampType(false, 3);
      default -> new VarCharType(false, VarCharType.MAX_LENGTH);
    };
  }
}
