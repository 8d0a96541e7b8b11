/**
 * Expressions. Start from a typed frame's columns, or from {@code Functions.col} and {@code
 * Functions.lit}.
 *
 * <p>An {@link dev.typeframe.expr.Expr} carries its scope and its value's type. Each kind of value
 * has a class that is never null, such as {@link dev.typeframe.expr.LongExpr}, and one that may be,
 * such as {@link dev.typeframe.expr.NullableLong}. {@link dev.typeframe.expr.Column} is the dynamic
 * expression. Unless a method says otherwise, a null operand gives null, and aggregates skip nulls.
 */
@NullMarked
package dev.typeframe.expr;

import org.jspecify.annotations.NullMarked;
