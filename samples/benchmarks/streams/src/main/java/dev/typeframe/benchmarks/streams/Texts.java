package dev.typeframe.benchmarks.streams;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Pools of text, because making letters for each event would take longer than most queries. */
final class Texts<S> {
  static final int HOT_CHANNELS = 4;
  static final int OTHER_CHANNELS = 10_000;

  private static final int POOL = 4096;
  private static final List<String> HOT = List.of("Google", "Facebook", "Baidu", "Apple");
  private static final List<String> STATES = List.of("AZ", "CA", "ID", "OR", "WA", "WY");

  final List<S> names;
  final List<S> emailAddresses;
  final List<S> creditCards;
  final List<S> cities;
  final List<S> states;
  final List<S> personExtras;
  final List<S> descriptions;
  final List<S> auctionExtras;
  final List<S> channels;
  final List<S> urls;
  final List<S> bidExtras;

  private final Random random = new Random(1);
  private final Function<String, S> convert;

  Texts(Function<String, S> convert) {
    this.convert = convert;
    names = pool(POOL, i -> letters(3, 8) + " " + letters(4, 9));
    emailAddresses = pool(POOL, i -> letters(3, 7) + "@" + letters(3, 5) + ".example");
    creditCards = pool(POOL, i -> "%1$04d %1$04d %1$04d %1$04d".formatted(i));
    cities = pool(10, i -> letters(4, 13));
    states = pool(STATES.size(), STATES::get);
    personExtras = pool(POOL, i -> letters(105, 155));
    descriptions = pool(POOL, i -> letters(3, 100));
    auctionExtras = pool(POOL, i -> letters(310, 460));
    channels =
        pool(
            HOT_CHANNELS + OTHER_CHANNELS,
            i -> i < HOT_CHANNELS ? HOT.get(i) : "channel-" + (i - HOT_CHANNELS));
    urls = pool(HOT_CHANNELS + OTHER_CHANNELS, this::url);
    bidExtras = pool(POOL, i -> letters(54, 81));
  }

  private String url(int channel) {
    String id = channel < HOT_CHANNELS || random.nextInt(10) == 0 ? "" : "&channel_id=" + channel;
    return "https://www.nexmark.com/%s/%s/%s/item.htm?query=1%s"
        .formatted(letters(3, 4), letters(3, 4), letters(3, 4), id);
  }

  private List<S> pool(int size, IntFunction<String> text) {
    return IntStream.range(0, size).mapToObj(text).map(convert).toList();
  }

  private String letters(int least, int most) {
    int length = random.nextInt(least, most + 1);
    return new String(random.ints(length, 'a', 'z' + 1).toArray(), 0, length);
  }
}
