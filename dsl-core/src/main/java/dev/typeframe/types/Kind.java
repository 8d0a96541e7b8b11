package dev.typeframe.types;

/**
 * The families of column types. Each names the Java class that its values have in a {@link Row}.
 */
public enum Kind {
  /** {@code Boolean}. */
  BOOLEAN,
  /** {@code Byte}. */
  BYTE,
  /** {@code Short}. */
  SHORT,
  /** {@code Integer}. */
  INT,
  /** {@code Long}. */
  LONG,
  /** {@code Float}. */
  FLOAT,
  /** {@code Double}. */
  DOUBLE,
  /** {@code BigDecimal}, with at most 38 digits. */
  DECIMAL,
  /** {@code String}. */
  STRING,
  /** {@code byte[]}. */
  BYTES,
  /** {@code LocalDate}. */
  DATE,
  /** {@code LocalTime}. */
  TIME,
  /** {@code LocalDateTime}. */
  DATE_TIME,
  /** {@code Instant}. */
  INSTANT,
  /** {@code Duration}, up to 292 years either way. */
  DURATION,
  /** {@code UUID}. */
  UUID,
  /** The name of one of a fixed list of constants, as a {@code String}. */
  ENUM,
  /** {@code List}. */
  LIST,
  /** {@code Map}. */
  MAP,
  /** A {@code Map} from each element to its count, an {@code Integer}. */
  MULTISET,
  /** A nested {@link Row}. */
  ROW;

  /** Returns whether this is {@code BYTE}, {@code SHORT}, {@code INT} or {@code LONG}. */
  public boolean isInteger() {
    return this == BYTE || this == SHORT || this == INT || this == LONG;
  }

  /** Returns whether this is {@code FLOAT} or {@code DOUBLE}. */
  public boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }

  /** Returns whether this is an integer, floating or decimal kind. */
  public boolean isNumeric() {
    return isInteger() || isFloating() || this == DECIMAL;
  }

  /** Returns whether values of this kind hold other values. */
  public boolean isNested() {
    return this == LIST || this == MAP || this == MULTISET || this == ROW;
  }
}
