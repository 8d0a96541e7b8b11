package dev.typeframe.typed;

/**
 * Every column of a frame {@code F}, computed in scope {@code S}. Get one by finishing the frame's
 * {@code row()}; the columns that a lambda is given, and those of a nested record, are one too.
 */
public sealed interface Projection<S, F> permits RecordExpr {}
