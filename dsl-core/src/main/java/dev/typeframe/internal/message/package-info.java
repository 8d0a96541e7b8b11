/** Pieces of error messages. */
@NullMarked
package dev.typeframe.internal.message;

import org.jspecify.annotations.NullMarked;
