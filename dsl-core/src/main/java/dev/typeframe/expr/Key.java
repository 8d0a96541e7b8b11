package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import java.util.List;

/**
 * What rows of scope {@code S} can be grouped by. Its methods are for frames.
 *
 * @param <V> the {@link SeenAs} that names the key's type inside {@code agg}
 */
@SuppressWarnings("UnusedTypeParameter") // Only the compiler reads it.
public interface Key<S, V extends SeenAs<?>> {
  /** Returns the values that make up the key. */
  List<Term> keyTerms();

  /** Returns the key of a group, given one term for each of {@link #keyTerms}. */
  Object keyView(List<Term> terms);
}
