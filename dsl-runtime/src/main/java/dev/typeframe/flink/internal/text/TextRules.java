package dev.typeframe.flink.internal.text;

import dev.typeframe.flink.format.DateOrder;
import dev.typeframe.flink.format.TextOptions;
import java.time.ZoneId;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How one file spells its values.
 *
 * @param zone where times without an offset are
 * @param decimalMark null if neither the options nor the file say
 * @param dateOrder null if neither the options nor the file say
 * @param suggestsDecimalComma whether 1.234 may well be whole, if no mark is known
 * @param trims whether unquoted text loses the spaces around it
 * @param quotesNulls whether even a null is in quotes, so that it looks like empty text
 * @param text gives the text that a field stands for
 */
public record TextRules(
    TextOptions<?> options,
    ZoneId zone,
    @Nullable Character decimalMark,
    @Nullable DateOrder dateOrder,
    boolean suggestsDecimalComma,
    boolean trims,
    boolean quotesNulls,
    UnaryOperator<String> text) {
  /** Returns the rules of texts that stand for themselves, with only what the options settle. */
  public static TextRules of(TextOptions<?> options, ZoneId zone) {
    return new TextRules(options, zone, null, null, false, false, false, UnaryOperator.identity())
        .with(options.decimalMark().orElse(null), options.dateOrder().orElse(null));
  }

  public TextRules with(@Nullable Character mark, @Nullable DateOrder order) {
    return new TextRules(
        options, zone, mark, order, suggestsDecimalComma, trims, quotesNulls, text);
  }

  /** Returns a method of the options as messages name it. */
  String option(String method) {
    return option(options, method);
  }

  static String option(TextOptions<?> options, String method) {
    return options.getClass().getSimpleName() + "." + method;
  }
}
