/** The exceptions that Typeframe throws. Catch {@link dev.typeframe.error.TypeframeException}. */
@NullMarked
package dev.typeframe.error;

import org.jspecify.annotations.NullMarked;
