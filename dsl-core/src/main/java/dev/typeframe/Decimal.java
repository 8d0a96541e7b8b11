package dev.typeframe;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives the digits of a {@code BigDecimal} component of a {@link Schema} record, or of the decimals
 * in a list or map component. A value that does not fit is an error; it is never rounded.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Decimal {
  /** The digits in all, from 1 to 38. */
  int precision();

  /** The digits after the point, from 0 to the precision. */
  int scale();
}
