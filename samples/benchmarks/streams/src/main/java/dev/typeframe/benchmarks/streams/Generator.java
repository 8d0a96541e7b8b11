package dev.typeframe.benchmarks.streams;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Nexmark's events. Each depends on its number and time alone. */
final class Generator<P, A, B, S, T> {
  /** Each round is one person, then three auctions, then bids. */
  static final int ROUND = 50;

  static final int AUCTIONS = 3;

  private static final int FIRST_ID = 1000;
  private static final int HOT_STEP = 100;
  private static final int AHEAD = 10;
  private static final int EVENTS_PER_AUCTION_LIFE = 1666;

  /** A price is a product of two of these, which spares a call of {@code pow} for each. */
  private static final int STEPS = 2048;

  private static final double[] COARSE = powers(6.0 / STEPS);
  private static final double[] FINE = powers(6.0 / STEPS / STEPS);

  private final EventFormat<P, A, B, S, T> format;
  private final Texts<S> texts;
  private final int longestAuction;

  Generator(EventFormat<P, A, B, S, T> format, Pace pace) {
    this.format = format;
    this.texts = new Texts<>(format::text);
    this.longestAuction = (int) (2 * pace.millisFor(EVENTS_PER_AUCTION_LIFE));
  }

  P person(long event, T time) {
    SplittableRandom random = new SplittableRandom(event);
    return format.person(
        FIRST_ID + event / ROUND,
        any(texts.names, random),
        any(texts.emailAddresses, random),
        any(texts.creditCards, random),
        any(texts.cities, random),
        any(texts.states, random),
        time,
        any(texts.personExtras, random));
  }

  A auction(long event, T time, long epochMillis) {
    SplittableRandom random = new SplittableRandom(event);
    long initialBid = price(random);
    return format.auction(
        FIRST_ID + event / ROUND * AUCTIONS + event % ROUND - 1,
        any(texts.names, random),
        any(texts.descriptions, random),
        initialBid,
        initialBid + price(random),
        time,
        format.time(epochMillis + 1 + below(longestAuction, random)),
        FIRST_ID + somebody(event, 0, random),
        10 + below(5, random),
        any(texts.auctionExtras, random));
  }

  B bid(long event, T time) {
    SplittableRandom random = new SplittableRandom(event);
    long newest = event / ROUND * AUCTIONS + AUCTIONS - 1;
    long auction = random.nextBoolean() ? hot(newest) : near(newest, 100, random);
    int channel =
        random.nextBoolean()
            ? below(Texts.HOT_CHANNELS, random)
            : Texts.HOT_CHANNELS + below(Texts.OTHER_CHANNELS, random);
    return format.bid(
        FIRST_ID + auction,
        // Nexmark adds the first id to a bidder twice.
        2 * FIRST_ID + somebody(event, 1, random),
        price(random),
        texts.channels.get(channel),
        texts.urls.get(channel),
        time,
        any(texts.bidExtras, random));
  }

  private static long somebody(long event, int pastHot, SplittableRandom random) {
    long newest = event / ROUND;
    return below(4, random) > 0 ? hot(newest) + pastHot : near(newest, 999, random);
  }

  private static long hot(long newest) {
    return newest / HOT_STEP * HOT_STEP;
  }

  private static long near(long newest, int behind, SplittableRandom random) {
    long oldest = Math.max(0, newest - behind);
    return oldest + below((int) (newest + AHEAD + 1 - oldest), random);
  }

  private static long price(SplittableRandom random) {
    return Math.round(100 * COARSE[below(STEPS, random)] * FINE[below(STEPS, random)]);
  }

  private static <S> S any(List<S> pool, SplittableRandom random) {
    return pool.get(below(pool.size(), random));
  }

  /** Without the division that {@code nextInt(bound)} needs. */
  private static int below(int bound, SplittableRandom random) {
    return (int) ((Integer.toUnsignedLong(random.nextInt()) * bound) >>> Integer.SIZE);
  }

  private static double[] powers(double step) {
    return IntStream.range(0, STEPS).mapToDouble(i -> StrictMath.pow(10, i * step)).toArray();
  }
}
