/** What frames ask of whatever runs them. */
@NullMarked
package dev.typeframe.internal.engine;

import org.jspecify.annotations.NullMarked;
