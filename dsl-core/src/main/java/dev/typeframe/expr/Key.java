package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.util.List;

/**
 * What rows of scope {@code S} can be grouped by. Its methods are for frames.
 *
 * @param <G> how the key is seen inside {@code agg}
 */
public interface Key<S, G> {
  /** Returns the values that make up the key. */
  List<Term> keyTerms();

  /** Returns the key of a group, given one term for each of {@link #keyTerms}. */
  G keyView(List<Term> terms);
}
