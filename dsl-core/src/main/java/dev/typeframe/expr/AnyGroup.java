package dev.typeframe.expr;

/** The scope of an aggregate that reads no column, and so suits any group. */
public sealed class AnyGroup permits Grouped {
  AnyGroup() {}
}
