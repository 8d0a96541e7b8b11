package dev.typeframe.benchmarks.typeframe.tpch;

import dev.typeframe.benchmarks.typeframe.input.FileFrames;
import dev.typeframe.typed.Frame;

/** Finds a query by its number. */
public final class TpchQueries {
  private TpchQueries() {}

  public static Frame<?, ?, ?, ?, ?, ?> build(String query, FileFrames files) {
    TpchFrames tpch = new TpchFrames(files);
    return switch (query) {
      case "q1" -> Q01PricingSummary.of(tpch);
      case "q2" -> Q02MinimumCostSupplier.of(tpch);
      case "q3" -> Q03ShippingPriority.of(tpch);
      case "q4" -> Q04OrderPriority.of(tpch);
      case "q5" -> Q05LocalSupplierVolume.of(tpch);
      case "q6" -> Q06RevenueChange.of(tpch);
      case "q7" -> Q07VolumeShipping.of(tpch);
      case "q8" -> Q08MarketShare.of(tpch);
      case "q9" -> Q09ProductProfit.of(tpch);
      case "q10" -> Q10ReturnedItems.of(tpch);
      case "q11" -> Q11ImportantStock.of(tpch);
      case "q12" -> Q12ShippingModes.of(tpch);
      case "q13" -> Q13CustomerDistribution.of(tpch);
      case "q14" -> Q14PromotionEffect.of(tpch);
      case "q15" -> Q15TopSupplier.of(tpch);
      case "q16" -> Q16PartSuppliers.of(tpch);
      case "q17" -> Q17SmallQuantities.of(tpch);
      case "q18" -> Q18LargeOrders.of(tpch);
      case "q19" -> Q19DiscountedRevenue.of(tpch);
      case "q20" -> Q20PartPromotion.of(tpch);
      case "q21" -> Q21WaitingOrders.of(tpch);
      case "q22" -> Q22SalesOpportunity.of(tpch);
      default -> throw new IllegalArgumentException(query);
    };
  }
}
