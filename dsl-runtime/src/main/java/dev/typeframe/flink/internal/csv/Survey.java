package dev.typeframe.flink.internal.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.typeframe.flink.format.CsvOptions;
import dev.typeframe.flink.format.DateOrder;
import dev.typeframe.flink.internal.files.DataFile;
import dev.typeframe.types.Field;
import dev.typeframe.types.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out a file's conventions from its first rows. It reads further only while it has met an
 * ambiguous value and nothing that settles it.
 */
final class Survey {
  static final int FIRST_ROWS = 1000;

  /** Ends the first rows early if they are very long. */
  private static final int FIRST_CHARACTERS = 1 << 20;

  private final Header header;
  private final List<Integer> wholeFields = new ArrayList<>();
  private final List<Integer> fractionFields = new ArrayList<>();
  private final List<Integer> dateFields = new ArrayList<>();

  private @Nullable Character decimalMark;
  private @Nullable DateOrder dateOrder;
  private boolean metAmbiguousNumber;
  private boolean metAmbiguousDate;
  private boolean trailingSeparator = true;
  private long rows;
  private long characters;

  private Survey(CsvSource source, Header header) {
    this.header = header;
    CsvOptions options = source.options();
    decimalMark = options.decimalMark().orElse(null);
    dateOrder = options.dateOrder().orElse(null);
    for (int i = 0; i < source.rowType().size(); i++) {
      Field column = source.rowType().field(i);
      Kind kind = column.type().kind();
      if (kind.isNumeric()) {
        (kind.isInteger() ? wholeFields : fractionFields).add(header.positions().get(i));
      } else if (TimeSpelling.hasDate(kind) && !options.formats().containsKey(column.name())) {
        dateFields.add(header.positions().get(i));
      }
    }
  }

  static Conventions of(CsvSource source, DataFile file, Header header, long mostRows) {
    Survey survey = new Survey(source, header);
    try (TextRange text =
            new TextRange(file, header.encoding(), header.dataStart(), file.length());
        CsvReader<String[]> reader = header.dialect().textRows(text)) {
      Iterator<String[]> rest = reader.iterator();
      while (survey.rows < mostRows && survey.wantsMore() && rest.hasNext()) {
        survey.add(rest.next());
      }
    } catch (CsvParseException | UncheckedIOException e) {
      // The rows so far must do. Reading the file meets the same fault, and reports its place.
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    return new Conventions(
        survey.decimalMark,
        survey.dateOrder,
        survey.trailingSeparator && survey.rows > 0,
        (int) (survey.characters / Math.max(1, survey.rows)) + 1);
  }

  private boolean wantsMore() {
    return (rows < FIRST_ROWS && characters < FIRST_CHARACTERS)
        || (metAmbiguousNumber && decimalMark == null)
        || (metAmbiguousDate && dateOrder == null);
  }

  private void add(String[] row) {
    if (Arrays.stream(row).allMatch(String::isBlank)) {
      return;
    }
    rows++;
    for (String field : row) {
      characters += field.length() + 1;
    }
    trailingSeparator &= row.length == header.width() + 1 && row[header.width()].isBlank();
    if (row.length < header.namedWidth()) {
      return;
    }
    for (int i = 0; decimalMark == null && i < fractionFields.size(); i++) {
      addNumber(row[fractionFields.get(i)].trim(), !header.dialect().suggestsDecimalComma());
    }
    for (int i = 0; decimalMark == null && i < wholeFields.size(); i++) {
      addNumber(row[wholeFields.get(i)].trim(), false);
    }
    for (int i = 0; dateOrder == null && i < dateFields.size(); i++) {
      addDate(row[dateFields.get(i)].trim());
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
