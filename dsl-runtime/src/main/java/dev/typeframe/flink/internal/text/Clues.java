package dev.typeframe.flink.internal.text;

import dev.typeframe.flink.format.DateOrder;
import dev.typeframe.flink.format.TextOptions;
import dev.typeframe.types.Field;
import dev.typeframe.types.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file's values have shown of its decimal mark and its order of day and month. The first
 * value that can be read in only one way settles each.
 */
public final class Clues {
  public static final int FIRST_ROWS = 1000;

  /** Ends the first rows early if they are very long. */
  private static final int FIRST_CHARACTERS = 1 << 20;

  private final TextOptions<?> options;
  private final boolean suggestsDecimalComma;
  private @Nullable Character decimalMark;
  private @Nullable DateOrder dateOrder;
  private boolean metAmbiguousNumber;
  private boolean metAmbiguousDate;

  public Clues(TextOptions<?> options, boolean suggestsDecimalComma) {
    this.options = options;
    this.suggestsDecimalComma = suggestsDecimalComma;
    decimalMark = options.decimalMark().orElse(null);
    dateOrder = options.dateOrder().orElse(null);
  }

  public @Nullable Character decimalMark() {
    return decimalMark;
  }

  public @Nullable DateOrder dateOrder() {
    return dateOrder;
  }

  /** Past the first rows, it is worth reading on only to settle an ambiguous value. */
  public boolean wantsMore(long rows, long characters) {
    return (rows < FIRST_ROWS && characters < FIRST_CHARACTERS)
        || (metAmbiguousNumber && decimalMark == null)
        || (metAmbiguousDate && dateOrder == null);
  }

  /** Returns whether a column's values can settle anything. */
  public boolean canUse(Field column) {
    Kind kind = column.type().kind();
    return kind.isNumeric()
        || (TimeSpelling.hasDate(kind) && !options.formats().containsKey(column.name()));
  }

  /** Takes a value of a column that it {@link #canUse}. */
  public void add(Kind kind, String text) {
    if (kind.isNumeric() && decimalMark == null) {
      addNumber(text.trim(), !kind.isInteger() && !suggestsDecimalComma);
    } else if (!kind.isNumeric() && dateOrder == null) {
      addDate(text.trim());
    }
  }

  private void addNumber(String text, boolean expectsPoint) {
    if (text.indexOf('.') < 0 && text.indexOf(',') < 0) {
      return;
    }
    boolean suitsPoint = NumberSpelling.plain(text, '.') != null;
    boolean suitsComma = NumberSpelling.plain(text, ',') != null;
    if (suitsPoint != suitsComma) {
      decimalMark = suitsPoint ? '.' : ',';
    } else if (suitsPoint && (!expectsPoint || text.indexOf(',') >= 0)) {
      metAmbiguousNumber = true;
    }
  }

  private void addDate(String text) {
    List<DateOrder> orders = TimeSpelling.possibleOrders(text);
    if (orders.size() == 1) {
      dateOrder = orders.get(0);
    }
    metAmbiguousDate |= orders.size() > 1;
  }
}
