package dev.typeframe.expr;

import dev.typeframe.internal.function.Aggregates;

/**
 * The aggregates of numbers.
 *
 * @param <U> the sum
 * @param <A> the average
 * @param <D> a double that is null where this is
 * @param <N> a double that may be null
 */
public interface NumberAggregates<S, T, U, A, D, N> extends Expr<S, T> {
  /** Adds up a group's values. Integers give a long; a total that does not fit fails the job. */
  default U sum() {
    Family own = Family.of(this);
    return (own.equals(Family.INT) ? Family.LONG : own).apply(Aggregates.SUM, this);
  }

  /**
   * Averages a group's values: decimals at six more digits, rounded half up; others as a double.
   */
  default A avg() {
    Family own = Family.of(this);
    return (own.equals(Family.DECIMAL) ? own : Family.DOUBLE).apply(Aggregates.AVG, this);
  }

  /** Returns the variance of a sample; null for fewer than two values. */
  default N variance() {
    return Family.DOUBLE.applyOrNull(Aggregates.VARIANCE, this);
  }

  /** Returns the standard deviation of a sample; null for fewer than two values. */
  default N stddev() {
    return Family.DOUBLE.applyOrNull(Aggregates.STDDEV, this);
  }

  /** Returns the variance of a whole population. */
  default D populationVariance() {
    return Family.DOUBLE.apply(Aggregates.POPULATION_VARIANCE, this);
  }

  /** Returns the standard deviation of a whole population. */
  default D populationStddev() {
    return Family.DOUBLE.apply(Aggregates.POPULATION_STDDEV, this);
  }

  /**
   * Returns the exact percentile for a fraction from 0 to 1, interpolating between neighbours. A
   * group's values must fit in memory.
   */
  default D percentile(double fraction) {
    return Family.DOUBLE.apply(Aggregates.PERCENTILE, this, fraction);
  }

  /** Returns {@code percentile(0.5)}. */
  default D median() {
    return percentile(0.5);
  }
}
