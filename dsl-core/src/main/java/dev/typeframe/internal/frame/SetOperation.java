package dev.typeframe.internal.frame;

/** The ways to combine the rows of two frames. */
public enum SetOperation {
  UNION("union"),
  UNION_ALL("unionAll"),
  INTERSECT("intersect"),
  INTERSECT_ALL("intersectAll"),
  MINUS("minus"),
  MINUS_ALL("minusAll");

  private final String method;

  SetOperation(String method) {
    this.method = method;
  }

  boolean widensTypes() {
    return this == UNION || this == UNION_ALL;
  }

  @Override
  public String toString() {
    return method;
  }
}
