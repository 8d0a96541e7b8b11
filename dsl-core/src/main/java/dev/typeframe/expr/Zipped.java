package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Containers;
import dev.typeframe.internal.function.Rows;
import java.util.List;
import java.util.function.Function;

/** Elements at the same position of several lists, as {@code explode} gives them. */
public final class Zipped {
  private Zipped() {}

  /** The elements of two lists. */
  public static class Two<A, B> {
    /** The element of the first list. */
    public final A first;

    /** The element of the second list. */
    public final B second;

    /** Takes apart a row of elements. */
    public Two(Term row, Function<Term, A> first, Function<Term, B> second) {
      this.first = first.apply(Rows.field(row, "f0"));
      this.second = second.apply(Rows.field(row, "f1"));
    }
  }

  /** The elements of three lists. */
  public static final class Three<A, B, C> extends Two<A, B> {
    /** The element of the third list. */
    public final C third;

    /** Takes apart a row of elements. */
    public Three(
        Term row, Function<Term, A> first, Function<Term, B> second, Function<Term, C> third) {
      super(row, first, second);
      this.third = third.apply(Rows.field(row, "f2"));
    }
  }

  /** Returns the lists as one list of rows, which are seen as the functions make them. */
  public static <S, J, N> Explodable<S, J, N> of(
      List<Explodable<S, ?, ?>> lists, Function<Term, J> view, Function<Term, N> viewOrNull) {
    return new Explodable<>() {
      @Override
      public Term elementsTerm() {
        return Operands.apply(Containers.ZIP, lists.stream().map(Explodable::elementsTerm));
      }

      @Override
      public J elementView(Term element) {
        return view.apply(element);
      }

      @Override
      public N elementViewOrNull(Term element) {
        return viewOrNull.apply(element);
      }
    };
  }
}
