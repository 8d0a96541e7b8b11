package dev.typeframe.typed;

import dev.typeframe.expr.Expr;
import dev.typeframe.expr.Grouped;
import dev.typeframe.expr.Joined;
import dev.typeframe.expr.Key;
import dev.typeframe.expr.SeenAs;
import dev.typeframe.expr.Sortable;
import dev.typeframe.internal.plan.JoinKind;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rows seen through four {@link Views}. The first four type parameters are the views; the others
 * are the same views where a row may be missing.
 */
@SuppressWarnings("varargs") // The arrays are only read.
public final class Views4<A, B, C, D, AN, BN, CN, DN>
    extends Views<Views4<A, B, C, D, AN, BN, CN, DN>> {
  Views4(ViewSet set) {
    super(set, Views4::new);
  }

  /** Keeps the rows for which a condition is true; null is not. */
  public Views4<A, B, C, D, AN, BN, CN, DN> filter(
      Function4<A, B, C, D, Expr<? super Joined, Boolean>> condition) {
    return wrap(set.filter(set.call(condition)));
  }

  /** Gives a record for each row: a finished {@code row()}, or one of the views. */
  public <X> X select(Function4<A, B, C, D, Projection<? super Joined, X>> row) {
    return set.select(set.call(row));
  }

  /** Groups by an expression, by {@code keys(a, b)}, or by a record such as one of the views. */
  public <G> Groups4<G, A, B, C, D, Views4<A, B, C, D, AN, BN, CN, DN>> groupBy(
      Function4<A, B, C, D, Key<Joined, SeenAs<? super G>>> key) {
    return new Groups4<>(new Grouping<>(set, set.call(key), this::wrap));
  }

  /** Gives exactly one row. There may be no input, so every aggregate but a count may be null. */
  public <X> X agg(Function4<AN, BN, CN, DN, Projection<? super Grouped<Joined>, X>> row) {
    return set.aggregate(List.of(), set.orNull().call(row));
  }

  /** Orders by the first key, then the next. The order lasts through {@link #select}. */
  @SafeVarargs
  public final Views4<A, B, C, D, AN, BN, CN, DN> sort(
      Function4<A, B, C, D, Sortable<? super Joined>>... keys) {
    return wrap(set.sort(Stream.of(keys).map(set::call)));
  }

  /** Keeps the rows that {@link #sort} would put first. */
  @SafeVarargs
  public final Views4<A, B, C, D, AN, BN, CN, DN> topN(
      long count, Function4<A, B, C, D, Sortable<? super Joined>>... keys) {
    return wrap(set.topN(count, List.of(), Stream.of(keys).map(set::call)));
  }

  /** Keeps the rows that have a match in a frame. */
  public <E> Views4<A, B, C, D, AN, BN, CN, DN> semiJoin(
      Side<E, ?> right, Function5<A, B, C, D, E, Expr<? super Joined, Boolean>> on) {
    return wrap(set.join(JoinKind.SEMI, right, all -> all.call(on)));
  }

  /** Keeps the rows that have no match in a frame. */
  public <E> Views4<A, B, C, D, AN, BN, CN, DN> antiJoin(
      Side<E, ?> right, Function5<A, B, C, D, E, Expr<? super Joined, Boolean>> on) {
    return wrap(set.join(JoinKind.ANTI, right, all -> all.call(on)));
  }
}
