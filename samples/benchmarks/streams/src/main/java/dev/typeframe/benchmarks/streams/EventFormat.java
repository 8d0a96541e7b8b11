package dev.typeframe.benchmarks.streams;

import java.io.Serializable;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/**
 * Makes events in the form that an engine takes best.
 *
 * @param <S> its form of text
 * @param <T> its form of a time
 */
public interface EventFormat<P, A, B, S, T> extends Serializable {
  TypeInformation<P> personType();

  TypeInformation<A> auctionType();

  TypeInformation<B> bidType();

  /** Called before the first event, since all text comes from pools. */
  S text(String text);

  T time(long epochMillis);

  P person(long id, S name, S emailAddress, S creditCard, S city, S state, T dateTime, S extra);

  A auction(
      long id,
      S itemName,
      S description,
      long initialBid,
      long reserve,
      T dateTime,
      T expires,
      long seller,
      long category,
      S extra);

  B bid(long auction, long bidder, long price, S channel, S url, T dateTime, S extra);
}
