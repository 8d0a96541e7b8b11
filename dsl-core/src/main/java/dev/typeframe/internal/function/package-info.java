/**
 * Every function, once. A class such as {@link dev.typeframe.internal.function.Arithmetic} holds
 * operations: names with type rules. A class named for kernels holds the static methods that those
 * rules pick, which run for each row. {@link dev.typeframe.internal.function.Coercion} says which
 * types convert to which.
 */
@NullMarked
package dev.typeframe.internal.function;

import org.jspecify.annotations.NullMarked;
