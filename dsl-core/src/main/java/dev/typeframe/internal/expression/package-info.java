/**
 * Expression trees. A {@link dev.typeframe.internal.expression.Term} is what the user wrote;
 * resolved against a frame's columns it becomes an {@link
 * dev.typeframe.internal.expression.Expression}, in which every node has a type and every
 * conversion is explicit.
 */
@NullMarked
package dev.typeframe.internal.expression;

import org.jspecify.annotations.NullMarked;
