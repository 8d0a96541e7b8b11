package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Several keys as one. */
public final class Keys {
  private Keys() {}

  /** Two keys, as {@code agg} sees them. */
  public static class Two<A, B> {
    /** The first key. */
    public final A first;

    /** The second key. */
    public final B second;

    /** Takes each key's terms in turn. */
    public Two(Key<?, A> first, Key<?, B> second, Iterator<Term> terms) {
      this.first = view(first, terms);
      this.second = view(second, terms);
    }
  }

  /** Three keys, as {@code agg} sees them. */
  public static class Three<A, B, C> extends Two<A, B> {
    /** The third key. */
    public final C third;

    /** Takes each key's terms in turn. */
    public Three(Key<?, A> first, Key<?, B> second, Key<?, C> third, Iterator<Term> terms) {
      super(first, second, terms);
      this.third = view(third, terms);
    }
  }

  /** Four keys, as {@code agg} sees them. */
  public static final class Four<A, B, C, D> extends Three<A, B, C> {
    /** The fourth key. */
    public final D fourth;

    /** Takes each key's terms in turn. */
    public Four(
        Key<?, A> first,
        Key<?, B> second,
        Key<?, C> third,
        Key<?, D> fourth,
        Iterator<Term> terms) {
      super(first, second, third, terms);
      this.fourth = view(fourth, terms);
    }
  }

  /** Returns the key that is made of these, and is seen as {@code view} makes it. */
  public static <S, G> Key<S, G> of(List<Key<S, ?>> parts, Function<Iterator<Term>, G> view) {
    return new Key<>() {
      @Override
      public List<Term> keyTerms() {
        return parts.stream().flatMap(part -> part.keyTerms().stream()).toList();
      }

      @Override
      public G keyView(List<Term> terms) {
        return view.apply(terms.iterator());
      }
    };
  }

  private static <G> G view(Key<?, G> key, Iterator<Term> terms) {
    return key.keyView(Stream.generate(terms::next).limit(key.keyTerms().size()).toList());
  }
}
