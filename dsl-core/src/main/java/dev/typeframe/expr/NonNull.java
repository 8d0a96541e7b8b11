package dev.typeframe.expr;

/** An expression whose value is never null. */
public interface NonNull<S, T> extends Expr<S, T> {}
