/**
 * The shapes of code that runs on rows, inside the tasks. Start from {@link
 * dev.typeframe.function.RowFunction}, which a lambda or a class can implement.
 */
@NullMarked
package dev.typeframe.function;

import org.jspecify.annotations.NullMarked;
