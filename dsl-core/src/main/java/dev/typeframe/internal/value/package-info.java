/**
 * How values are held while a plan runs. Columns of rows are {@link
 * dev.typeframe.internal.value.Vector}s. A single value, in a literal or inside a nested value, is
 * an <em>internal value</em>:
 *
 * <ul>
 *   <li>{@code Boolean};
 *   <li>{@code Long} for every integer, for a date (epoch days), a time and a duration
 *       (nanoseconds);
 *   <li>{@code Double} for both floating kinds;
 *   <li>{@code BigDecimal}, at exactly its type's scale;
 *   <li>{@code String} for text, a UUID (lower case) and an enum's name;
 *   <li>{@link dev.typeframe.internal.value.Bytes};
 *   <li>{@code Instant} for an instant, and for a date-time read as UTC;
 *   <li>{@code List} for a list and for a row; {@code Map} for a map and for a multiset.
 * </ul>
 *
 * Nobody changes an internal value once it is made.
 */
@NullMarked
package dev.typeframe.internal.value;

import org.jspecify.annotations.NullMarked;
