package dev.typeframe.internal.time;

import java.io.Serializable;

/**
 * When the rows that share a value of a column are complete: once the watermark reaches that value,
 * rounded down to a millisecond, plus the offset. No row comes after that.
 */
public record Closing(String column, long offsetMillis) implements Serializable {}
