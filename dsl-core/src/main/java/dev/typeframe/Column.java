package dev.typeframe;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says how a component of a {@link Schema} record is named and written outside Java. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.RECORD_COMPONENT)
public @interface Column {
  /**
   * The column's name in files, tables, plans and the dynamic frame; by default the component's.
   * Typed expressions always use the component's name.
   */
  String name() default "";

  /**
   * For a date or time in a text file, its {@link java.time.format.DateTimeFormatter} pattern; by
   * default ISO 8601.
   */
  String format() default "";
}
