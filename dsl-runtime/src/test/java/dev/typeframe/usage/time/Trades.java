package dev.typeframe.usage.time;

import dev.typeframe.EventTime;
import dev.typeframe.Late;
import dev.typeframe.PrimaryKey;
import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.usage.Sessions;
import dev.typeframe.usage.streaming.Streams;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Named;

/** Seeded trades and prices. Their times have nanoseconds and ties, and straddle the epoch. */
final class Trades {
  @Schema
  record Trade(
      long id,
      @Nullable String symbol,
      long amount,
      @EventTime(delay = "1h", late = Late.FAIL) Instant at) {}

  @Schema
  record Price(
      @PrimaryKey String symbol,
      long cents,
      @EventTime(delay = "1h", late = Late.FAIL) Instant since) {}

  static final List<Trade> TRADES = trades(new Random(5));
  static final List<Price> PRICES = prices(new Random(6));

  private Trades() {}

  /** The hosts and routes that must agree. */
  static Stream<Named<FlinkSession>> sessions() {
    return Stream.of(
        Named.of("direct", Sessions.local()),
        Named.of("compiled", Sessions.cluster()),
        Named.of("table", Sessions.table()),
        Named.of("streaming", Streams.session(2)));
  }

  private static List<Trade> trades(Random random) {
    List<Trade> trades = new ArrayList<>();
    for (int id = 0; id < 300; id++) {
      String symbol = random.nextInt(10) == 0 ? null : "s" + random.nextInt(5);
      trades.add(new Trade(id, symbol, random.nextInt(1000), time(random)));
    }
    return trades;
  }

  private static List<Price> prices(Random random) {
    Map<List<Object>, Price> prices = new LinkedHashMap<>();
    for (int i = 0; i < 150; i++) {
      Price price = new Price("s" + random.nextInt(4), random.nextInt(100), time(random));
      prices.put(List.of(price.symbol(), price.since()), price);
    }
    return List.copyOf(prices.values());
  }

  private static Instant time(Random random) {
    return Instant.ofEpochSecond(random.nextInt(200) - 100L, random.nextInt(3) - 1L);
  }
}
