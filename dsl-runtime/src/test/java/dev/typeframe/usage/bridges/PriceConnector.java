package dev.typeframe.usage.bridges;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.lookup.AsyncLookupFunctionProvider;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.functions.AsyncLookupFunction;
import org.apache.flink.table.functions.LookupFunction;

/** A connector that only offers lookups, by the first column of (sku, price, shop). */
public final class PriceConnector implements DynamicTableSourceFactory {
  private static final ConfigOption<Boolean> ASYNC =
      ConfigOptions.key("async").booleanType().defaultValue(false);

  static TableDescriptor table(boolean async) {
    return TableDescriptor.forConnector("prices")
        .schema(
            org.apache.flink.table.api.Schema.newBuilder()
                .column("sku", "VARCHAR(10)")
                .column("price", "DECIMAL(6, 2)")
                .column("shop", "STRING")
                .build())
        .option(ASYNC, async)
        .build();
  }

  @Override
  public String factoryIdentifier() {
    return "prices";
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of(ASYNC);
  }

  @Override
  public DynamicTableSource createDynamicTableSource(Context context) {
    return new Prices(FactoryUtil.createTableFactoryHelper(this, context).getOptions().get(ASYNC));
  }

  private static Collection<RowData> find(RowData key) {
    return switch (key.getString(0).toString()) {
      case "hat" -> List.of(row("hat", "9.50", "north"), row("hat", "12.00", "south"));
      case "pen" -> List.of(row("pen", "1.25", "north"));
      default -> List.of();
    };
  }

  private static RowData row(String sku, String price, String shop) {
    return GenericRowData.of(
        StringData.fromString(sku),
        DecimalData.fromBigDecimal(new BigDecimal(price), 6, 2),
        StringData.fromString(shop));
  }

  private record Prices(boolean async) implements LookupTableSource {
    @Override
    public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
      return async
          ? AsyncLookupFunctionProvider.of(new Later())
          : LookupFunctionProvider.of(new AtOnce());
    }

    @Override
    public DynamicTableSource copy() {
      return this;
    }

    @Override
    public String asSummaryString() {
      return "prices";
    }
  }

  /** Answers on the task's thread. */
  public static final class AtOnce extends LookupFunction {
    private static final long serialVersionUID = 1L;

    @Override
    public Collection<RowData> lookup(RowData key) {
      return find(key);
    }
  }

  /** Answers on another thread. */
  public static final class Later extends AsyncLookupFunction {
    private static final long serialVersionUID = 1L;

    @Override
    public CompletableFuture<Collection<RowData>> asyncLookup(RowData key) {
      return CompletableFuture.supplyAsync(() -> find(key));
    }
  }
}
