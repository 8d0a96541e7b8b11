package dev.typeframe.expr;

import dev.typeframe.internal.expression.Term;

/** A value of which only the Java type is known, so that it can be stored but not computed with. */
record Opaque<S, T>(Term term) implements NonNull<S, T> {}
