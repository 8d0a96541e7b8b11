package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Aggregates;
import dev.typeframe.internal.function.Comparisons;
import dev.typeframe.internal.function.Logic;
import dev.typeframe.internal.function.OverFunctions;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * What every scalar expression offers. Numbers of any kind compare with each other, text compares
 * by code point, and enums by their declaration. An operation with another expression takes the
 * narrower of the two scopes, so a constant can stand on either side.
 *
 * @param <C> what this compares with: {@code T}, or {@code Number} for a number
 * @param <R> this class
 * @param <N> this class if it allows null
 * @param <B> a condition that is null where this is
 * @param <G> this class in a group
 * @param <H> this class in a group, if it allows null
 */
public abstract class Leaf<S, T, C, R, N, B, G, H> extends Value<S, T>
    implements Key<S, SeenAs<? super G>>, Sortable<S>, Viewable<S, R, N> {
  Leaf(Term term) {
    super(term);
  }

  abstract Family family();

  /** Tests for being equal to a value. */
  public final B eq(C value) {
    return Family.BOOL.apply(Comparisons.EQ, this, value);
  }

  /** Tests for being equal to another expression. */
  public final <U extends S> NullableBool<U> eq(Expr<? super U, ? extends C> other) {
    return new NullableBool<>(Operands.apply(Comparisons.EQ, this, other));
  }

  /** Tests for being equal to a dynamic expression. */
  public final Column eq(Column other) {
    return dynamic().eq(other);
  }

  /** Tests for differing from a value. */
  public final B ne(C value) {
    return Family.BOOL.apply(Comparisons.NE, this, value);
  }

  /** Tests for differing from another expression. */
  public final <U extends S> NullableBool<U> ne(Expr<? super U, ? extends C> other) {
    return new NullableBool<>(Operands.apply(Comparisons.NE, this, other));
  }

  /** Tests for differing from a dynamic expression. */
  public final Column ne(Column other) {
    return dynamic().ne(other);
  }

  /** Tests for being less than a value. */
  public final B lt(C value) {
    return Family.BOOL.apply(Comparisons.LT, this, value);
  }

  /** Tests for being less than another expression. */
  public final <U extends S> NullableBool<U> lt(Expr<? super U, ? extends C> other) {
    return new NullableBool<>(Operands.apply(Comparisons.LT, this, other));
  }

  /** Tests for being less than a dynamic expression. */
  public final Column lt(Column other) {
    return dynamic().lt(other);
  }

  /** Tests for being at most a value. */
  public final B le(C value) {
    return Family.BOOL.apply(Comparisons.LE, this, value);
  }

  /** Tests for being at most another expression. */
  public final <U extends S> NullableBool<U> le(Expr<? super U, ? extends C> other) {
    return new NullableBool<>(Operands.apply(Comparisons.LE, this, other));
  }

  /** Tests for being at most a dynamic expression. */
  public final Column le(Column other) {
    return dynamic().le(other);
  }

  /** Tests for being greater than a value. */
  public final B gt(C value) {
    return Family.BOOL.apply(Comparisons.GT, this, value);
  }

  /** Tests for being greater than another expression. */
  public final <U extends S> NullableBool<U> gt(Expr<? super U, ? extends C> other) {
    return new NullableBool<>(Operands.apply(Comparisons.GT, this, other));
  }

  /** Tests for being greater than a dynamic expression. */
  public final Column gt(Column other) {
    return dynamic().gt(other);
  }

  /** Tests for being at least a value. */
  public final B ge(C value) {
    return Family.BOOL.apply(Comparisons.GE, this, value);
  }

  /** Tests for being at least another expression. */
  public final <U extends S> NullableBool<U> ge(Expr<? super U, ? extends C> other) {
    return new NullableBool<>(Operands.apply(Comparisons.GE, this, other));
  }

  /** Tests for being at least a dynamic expression. */
  public final Column ge(Column other) {
    return dynamic().ge(other);
  }

  /** Tests for lying between two values, both included. */
  public final B between(C low, C high) {
    return Family.BOOL.apply(Comparisons.BETWEEN, this, low, high);
  }

  /** Tests for lying between two expressions, both included. */
  public final <U extends S> NullableBool<U> between(
      Expr<? super U, ? extends C> low, Expr<? super U, ? extends C> high) {
    return new NullableBool<>(Operands.apply(Comparisons.BETWEEN, this, low, high));
  }

  /** Tests for being equal to any of some values. */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  public final B in(C... values) {
    return in(Arrays.asList(values));
  }

  /** Tests for being equal to any of some values; false if there are none. */
  public final B in(Collection<? extends C> values) {
    return Family.BOOL.apply(Comparisons.IN, this, values.toArray());
  }

  /**
   * Gives null where a condition is not true. Aggregates skip nulls, so {@code
   * amount.where(paid).sum()} is a filtered sum.
   */
  public final N where(Expr<? super S, Boolean> condition) {
    return family().make(true, Operands.apply(Logic.CASE, condition, this));
  }

  /** Gives null in place of one value. */
  public final N nullIf(C value) {
    return family().applyOrNull(Logic.NULL_IF, this, value);
  }

  /** Returns a group's least value. */
  public final G min() {
    return family().apply(Aggregates.MIN, this);
  }

  /**
   * Returns the value from the row with the least key, or the least such value. Rows whose value is
   * null are skipped.
   */
  public final G minBy(NonNull<? super S, ?> key) {
    return family().apply(Aggregates.MIN_BY, this, key);
  }

  /** Like {@link #minBy(NonNull)}, and skips rows whose key is null. */
  public final H minBy(Expr<? super S, ?> key) {
    return family().applyOrNull(Aggregates.MIN_BY, this, key);
  }

  /** Returns a group's greatest value. */
  public final G max() {
    return family().apply(Aggregates.MAX, this);
  }

  /**
   * Returns the value from the row with the greatest key, or the greatest such value. Rows whose
   * value is null are skipped.
   */
  public final G maxBy(NonNull<? super S, ?> key) {
    return family().apply(Aggregates.MAX_BY, this, key);
  }

  /** Like {@link #maxBy(NonNull)}, and skips rows whose key is null. */
  public final H maxBy(Expr<? super S, ?> key) {
    return family().applyOrNull(Aggregates.MAX_BY, this, key);
  }

  /** With {@code over}, returns the value of the row before; null if there is none. */
  public final H lag() {
    return lag(1);
  }

  /** With {@code over}, returns the value so many rows before; null if there is no such row. */
  public final H lag(long rows) {
    return family().applyOrNull(OverFunctions.LAG, this, rows);
  }

  /** Like {@link #lag(long)}, with a value for where there is no such row. */
  public final G lag(long rows, T otherwise) {
    return family().apply(OverFunctions.LAG, this, rows, otherwise);
  }

  /** With {@code over}, returns the value of the row after; null if there is none. */
  public final H lead() {
    return lead(1);
  }

  /** With {@code over}, returns the value so many rows after; null if there is no such row. */
  public final H lead(long rows) {
    return family().applyOrNull(OverFunctions.LEAD, this, rows);
  }

  /** Like {@link #lead(long)}, with a value for where there is no such row. */
  public final G lead(long rows, T otherwise) {
    return family().apply(OverFunctions.LEAD, this, rows, otherwise);
  }

  /** Returns the greater of this and a value. */
  public final R greatest(T value) {
    return family().apply(Comparisons.GREATEST, this, value);
  }

  /** Returns the greater of this and another expression. */
  public final R greatest(NonNull<? super S, T> other) {
    return family().apply(Comparisons.GREATEST, this, other);
  }

  /** Returns the greater of this and another expression; null if either is. */
  public final N greatest(Expr<? super S, T> other) {
    return family().applyOrNull(Comparisons.GREATEST, this, other);
  }

  /** Returns the lesser of this and a value. */
  public final R least(T value) {
    return family().apply(Comparisons.LEAST, this, value);
  }

  /** Returns the lesser of this and another expression. */
  public final R least(NonNull<? super S, T> other) {
    return family().apply(Comparisons.LEAST, this, other);
  }

  /** Returns the lesser of this and another expression; null if either is. */
  public final N least(Expr<? super S, T> other) {
    return family().applyOrNull(Comparisons.LEAST, this, other);
  }

  /** Orders from least to greatest, with nulls last. */
  public final SortOrder<S> asc() {
    return new SortOrder<>(term(), false, false);
  }

  /** Orders from greatest to least, with nulls last. */
  public final SortOrder<S> desc() {
    return new SortOrder<>(term(), true, false);
  }

  @Override
  public final List<Term> keyTerms() {
    return List.of(term());
  }

  @Override
  public final G keyView(List<Term> terms) {
    return family().like(this, terms.get(0));
  }

  @Override
  public final R view(Term column) {
    return family().like(this, column);
  }

  @Override
  public final N viewOrNull(Term column) {
    return family().make(true, column);
  }
}
