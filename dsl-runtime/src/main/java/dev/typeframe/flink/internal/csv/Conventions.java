package dev.typeframe.flink.internal.csv;

import dev.typeframe.flink.format.DateOrder;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How a file writes its rows.
 *
 * @param decimalMark null if neither the options nor the file say
 * @param dateOrder null if neither the options nor the file say
 * @param trailingSeparator whether rows end with a separator that the header lacks
 * @param quotesAll whether the header and the first rows have every field in quotes
 * @param rowLength the characters in a typical row
 */
record Conventions(
    @Nullable Character decimalMark,
    @Nullable DateOrder dateOrder,
    boolean trailingSeparator,
    boolean quotesAll,
    int rowLength)
    implements Serializable {}
