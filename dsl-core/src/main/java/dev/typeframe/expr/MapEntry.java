package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Rows;
import java.util.function.Function;

/** One entry of an exploded map. */
public final class MapEntry<K, V> {
  /** The entry's key. */
  public final K key;

  /** The entry's value. */
  public final V value;

  /** Takes apart a row of {@code key} and {@code value}; for generated code. */
  public MapEntry(Term entry, Function<Term, K> key, Function<Term, V> value) {
    this.key = key.apply(Rows.field(entry, "key"));
    this.value = value.apply(Rows.field(entry, "value"));
  }
}
