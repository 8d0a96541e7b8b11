package dev.typeframe.benchmarks.worker;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingLong;
import static java.util.stream.Collectors.toMap;

import dev.typeframe.benchmarks.data.DataSet;
import dev.typeframe.benchmarks.data.SmallTables;
import dev.typeframe.benchmarks.data.SmallTables.BuyerRow;
import dev.typeframe.benchmarks.data.SmallTables.SaleRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The query on 1,000 records as a Java stream written by hand: the cost with no library. */
public final class JavaStreamEngine implements Engine {
  private record Revenue(String country, long total, long sales) {}

  @Override
  public Query prepare(DataSet data, String query, Set<String> switches) {
    List<SaleRow> sales = SmallTables.sales();
    List<BuyerRow> buyers = SmallTables.buyers();
    return new Query() {
      @Override
      public List<?> collect(long threshold) {
        Map<Long, String> countries =
            buyers.stream().collect(toMap(BuyerRow::id, BuyerRow::country));
        List<Revenue> revenues = new ArrayList<>();
        sales.stream()
            .filter(sale -> sale.amount() > threshold && countries.containsKey(sale.buyer()))
            .collect(
                groupingBy(sale -> countries.get(sale.buyer()), summarizingLong(SaleRow::amount)))
            .forEach(
                (country, amounts) ->
                    revenues.add(new Revenue(country, amounts.getSum(), amounts.getCount())));
        return revenues;
      }

      @Override
      public String explain(long threshold) {
        return "A Java stream has no plan.";
      }
    };
  }

  @Override
  public void close() {}
}
