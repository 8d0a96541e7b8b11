package dev.typeframe.expr;

/** The scope of columns that stand side by side, after a join or anything else that adds some. */
public final class Joined {
  private Joined() {}
}
