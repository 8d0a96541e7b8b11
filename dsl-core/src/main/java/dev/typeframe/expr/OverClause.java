package dev.typeframe.expr;

/**
 * What {@code over} takes: an {@link OverWindow}, or just a key to order all rows by.
 *
 * @param <G> the scope of the aggregates that it suits
 * @param <S> the scope of the rows, and so of the result
 */
@SuppressWarnings("UnusedTypeParameter") // Only the compiler reads them, to change the scope.
public sealed interface OverClause<G, S> permits OverWindow, Sortable {}
