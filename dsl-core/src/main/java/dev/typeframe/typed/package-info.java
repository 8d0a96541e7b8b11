/**
 * The typed tier. Start from {@link dev.typeframe.typed.Frame}, which each generated frame extends.
 *
 * <p>A lambda here runs once, while the plan is built. It is given columns and returns an
 * expression. Whatever adds columns, such as a join, gives the next lambda one more argument: see
 * {@link dev.typeframe.typed.Views}.
 */
@NullMarked
package dev.typeframe.typed;

import org.jspecify.annotations.NullMarked;
