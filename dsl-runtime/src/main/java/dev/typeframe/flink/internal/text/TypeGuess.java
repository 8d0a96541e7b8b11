package dev.typeframe.flink.internal.text;

import dev.typeframe.flink.format.TextOptions;
import dev.typeframe.flink.internal.files.BadValue;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Kind;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The type of a column of single values, narrowed by each one. What fits no other is text. */
public final class TypeGuess {
  private static final Set<String> TRUTHS = Set.of("true", "false", "yes", "no");

  private final TextRules rules;
  private final Set<Kind> times = EnumSet.of(Kind.DATE, Kind.TIME, Kind.DATE_TIME, Kind.INSTANT);
  private NumberGuess withPoint = new NumberGuess();
  private NumberGuess withComma = new NumberGuess();
  private boolean mayBeBoolean = true;
  private boolean hasValue;
  private boolean hasNull;

  public TypeGuess(TextOptions<?> options) {
    // Which order a file has is for its reader to find out.
    this.rules = TextRules.of(options, ZoneOffset.UTC).with(null, null);
  }

  /** Takes the value in the name of a folder, where empty or padded text is itself. */
  public void addFolderValue(@Nullable String text) {
    if (text == null) {
      hasNull = true;
    } else {
      addField(text.isEmpty() || !text.equals(text.trim()) ? '"' + text + '"' : text);
    }
  }

  /** Takes a field of a format that does not say which are numbers. */
  public void addField(String field) {
    String text = field.trim();
    if (isValue(text)) {
      mayBeBoolean = mayBeBoolean && TRUTHS.contains(text.toLowerCase(Locale.ROOT));
      withPoint.add(text, '.');
      withComma.add(text, ',');
      addTime(text);
    }
  }

  /** Takes what its format calls text. That can be a date, a time, or a number such as NaN. */
  public void addText(String field) {
    String text = field.trim();
    if (isValue(text)) {
      mayBeBoolean = false;
      if (withPoint.isPossible() && NumberSpelling.nonFinite(text) != null) {
        withPoint.add(text, '.');
      } else {
        withPoint.ruleOut();
      }
      addTime(text);
    }
  }

  /** Takes what its format calls a number. */
  public void addNumber(String text) {
    if (isValue(text)) {
      mayBeBoolean = false;
      times.clear();
      withPoint.add(text, '.');
    }
  }

  private boolean isValue(String text) {
    boolean isNull = text.isEmpty() || rules.options().nullTexts().contains(text);
    hasNull |= isNull;
    hasValue |= !isNull;
    return !isNull;
  }

  private void addTime(String text) {
    if (times.isEmpty()) {
      return;
    }
    if (text.indexOf(':') >= 0) {
      times.remove(Kind.DATE);
    }
    char[] characters = text.toCharArray();
    if ((text.length() == PlainText.DATE_LENGTH && PlainText.day(characters, 0) != PlainText.NONE)
        || PlainText.instant(characters, 0, text.length(), ZoneOffset.UTC, false) != null) {
      times.remove(Kind.TIME);
    } else if (text.chars().allMatch(Character::isDigit)) {
      times.clear(); // Eight digits are more often a number or a code than a date.
    } else {
      times.removeIf(kind -> !isTime(kind, text));
    }
  }

  private boolean isTime(Kind kind, String text) {
    try {
      new TimeSpelling(kind, rules).parse(text);
      return true;
    } catch (BadValue e) {
      return e.isDoubt();
    }
  }

  /** Returns whether the fields are numbers with this decimal mark, and not with the other. */
  public boolean needs(char mark) {
    return withPoint.isPossible() == (mark == '.') && withComma.isPossible() == (mark == ',');
  }

  /** Ends a file, whose numbers turned out to have this decimal mark. */
  public void settle(char mark) {
    withPoint = mark == '.' ? withPoint : withComma;
    withComma = withPoint.copy();
  }

  /** Returns the type of a column of this name, which may have a pattern in the options. */
  public DataType type(String column) {
    String pattern = rules.options().formats().get(column);
    DataType type = pattern == null ? narrowest() : timeType(TimeFormat.kindOf(pattern));
    return type.withNullable(hasNull || !hasValue);
  }

  private DataType narrowest() {
    if (!hasValue) {
      return DataType.STRING;
    }
    DataType number = mayBeBoolean ? DataType.BOOLEAN : withPoint.type();
    return number != null
        ? number
        : times.stream().findFirst().map(TypeGuess::timeType).orElse(DataType.STRING);
  }

  private static DataType timeType(Kind kind) {
    return switch (kind) {
      case DATE -> DataType.DATE;
      case TIME -> DataType.TIME;
      case DATE_TIME -> DataType.DATE_TIME;
      default -> DataType.INSTANT;
    };
  }
}
