package dev.typeframe;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a record the row type of a typed frame. For a record {@code Order}, top-level or nested,
 * the processor writes {@code OrderFrame} and {@code OrderColumns} into the record's package.
 *
 * <p>A component may be a primitive or its box, {@code String}, {@code byte[]}, {@code BigDecimal}
 * with {@link Decimal}, {@code Instant}, {@code LocalDate}, {@code LocalTime}, {@code
 * LocalDateTime}, {@code Duration}, {@code UUID}, an enum, another {@code @Schema} record, or a
 * {@code List} or {@code Map} of these. It refuses null unless it is marked {@code @Nullable}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Schema {}
