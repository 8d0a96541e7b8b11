package dev.typeframe.internal.expression;

import dev.typeframe.types.RowType;
import java.time.ZoneId;

/**
 * What a {@link Term} is resolved against.
 *
 * @param zone the zone in which instants have dates and hours
 * @param mayBeEmpty whether an aggregate may see no rows, as one without keys may
 */
public record Scope(RowType columns, ZoneId zone, boolean mayBeEmpty) {}
