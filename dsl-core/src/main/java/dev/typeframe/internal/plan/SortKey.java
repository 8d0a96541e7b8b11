package dev.typeframe.internal.plan;

import java.io.Serializable;

/** One column of an ordering. Where nulls go does not depend on the direction. */
public record SortKey(String column, boolean descending, boolean nullsFirst)
    implements Serializable {
  @Override
  public String toString() {
    return column + (descending ? " desc" : "") + (nullsFirst ? " nulls first" : "");
  }
}
