/** The types of columns and rows. Start from {@link dev.typeframe.types.DataType}. */
@NullMarked
package dev.typeframe.types;

import org.jspecify.annotations.NullMarked;
